package pane

import (
	"strings"

	"kvtutor/content/help"
	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/tui/canvas"
	"kvtutor/tui/console"
	"kvtutor/tui/syntax"
	"kvtutor/tui/theme"
)

// Page is a page of help. Making one is slow; laying it out is quick.
type Page struct {
	Title    canvas.Line
	sections []func(width int) []canvas.Line
}

// Lines lays the page out.
func (p *Page) Lines(width int) []canvas.Line {
	const widestText = 100
	var lines []canvas.Line
	for _, section := range p.sections {
		if rows := section(min(width, widestText)); len(rows) > 0 {
			lines = append(append(lines, rows...), nil)
		}
	}
	return lines[:max(len(lines)-1, 0)]
}

// Term is something that help lists, with what it does.
type Term struct {
	Name    canvas.Line
	Meaning canvas.Line
}

// Help makes the page on a topic: a command, a group of commands or a colon
// line. With none, it is the tutor's own page, which lists the keys given.
func (k Kit) Help(topic string, keys []Term) *Page { return k.help(topic, keys, colon.All()) }

func (k Kit) help(topic string, keys []Term, lines []colon.Line) *Page {
	w := pageWriter{Kit: k, book: help.New(k.Words.Lang()), page: &Page{Title: k.say(theme.Title, "manual.title")}}
	words := strings.Fields(topic)
	if len(words) == 0 {
		w.tutor(keys, lines)
		return w.page
	}
	command := table.Find(words...)
	if command != nil {
		w.command(command)
	}
	// "set" names both a command and a group, and "scan" both a command and a colon line.
	group := w.group(strings.TrimPrefix(strings.Join(words, "-"), "@"))
	line, isLine := colon.Lookup(":" + strings.TrimPrefix(words[0], ":"))
	if isLine {
		w.terms(nil, []Term{w.colonTerm(line)})
	}
	if command == nil && !group && !isLine {
		w.unknown(words[0])
	}
	return w.page
}

type pageWriter struct {
	Kit
	book *help.Book
	page *Page
}

func (w pageWriter) add(section func(width int) []canvas.Line) {
	w.page.sections = append(w.page.sections, section)
}

func (w pageWriter) paragraph(markdown string) { w.add(w.Markdown.Parse(markdown).Lines) }

// headed adds a section with a heading over it, if there is one.
func (w pageWriter) headed(heading canvas.Line, body func(width int) []canvas.Line) {
	if heading == nil {
		w.add(body)
		return
	}
	w.add(func(width int) []canvas.Line {
		return append([]canvas.Line{heading}, hang(canvas.Styled(theme.Plain, "  "), body(width-2))...)
	})
}

func (w pageWriter) terms(heading canvas.Line, terms []Term) {
	w.headed(heading, func(width int) []canvas.Line {
		indent := 0
		for _, t := range terms {
			if t.Name.Width() < width/3 {
				indent = max(indent, t.Name.Width()+2)
			}
		}
		indent = max(indent, 4)
		var lines []canvas.Line
		for _, t := range terms {
			name := t.Name
			if name.Width()+2 > indent {
				lines, name = append(lines, name.Wrap(width)...), nil
			}
			lines = append(lines, t.Meaning.Hang(padded(name, indent), width)...)
		}
		return lines
	})
}

func (w pageWriter) tutor(keys []Term, listed []colon.Line) {
	w.paragraph(w.Words.T("manual.intro"))
	w.terms(w.say(theme.Title, "manual.keys"), keys)
	w.headed(w.say(theme.Title, "manual.cost"), w.Markdown.Parse(w.Words.T("manual.cost_text")).Lines)
	var lines, groups []Term
	for _, line := range listed {
		lines = append(lines, w.colonTerm(line))
	}
	w.terms(w.say(theme.Title, "manual.lines"), lines)
	for _, group := range table.Groups() {
		var names []string
		for _, command := range group.Commands {
			if command.Embedded() {
				names = append(names, command.Title())
			}
		}
		if names != nil {
			groups = append(groups, Term{canvas.Styled(theme.Option, group.Name), canvas.Styled(theme.Plain, strings.Join(names, " "))})
		}
	}
	w.terms(w.say(theme.Title, "manual.groups"), groups)
}

func (w pageWriter) colonTerm(line colon.Line) Term {
	return Term{canvas.Styled(theme.Command, ":"+line.Name).Add(theme.Muted, strings.TrimRight(" "+line.Usage, " ")), canvas.Styled(theme.Plain, w.Words.Say(line.Summary()))}
}

// group lists a group's commands, and reports whether there is such a group.
func (w pageWriter) group(name string) bool {
	for _, group := range table.Groups() {
		if strings.EqualFold(group.Name, name) {
			w.commands(w.say(theme.Title, "manual.group", "group", group.Name), group.Commands)
			return true
		}
	}
	return false
}

func (w pageWriter) commands(heading canvas.Line, commands []*table.Command) {
	terms := make([]Term, len(commands))
	for i, c := range commands {
		terms[i] = Term{canvas.Styled(theme.Command, c.Title()), canvas.Styled(theme.Plain, w.book.Entry(c.Group, c.Name).Summary)}
	}
	w.terms(heading, terms)
}

func (w pageWriter) unknown(word string) {
	w.add(w.say(theme.Warn, "manual.unknown", "topic", canvas.Clip(word, 40)).Wrap)
	if nearest := table.Nearest(word); nearest != nil {
		w.command(nearest)
	}
}

func (w pageWriter) command(c *table.Command) {
	name := canvas.Styled(theme.Command, c.Title())
	w.page.Title = canvas.Facts(w.page.Title, name)
	entry := w.book.Entry(c.Group, c.Name)
	arguments := canvas.Styled(theme.Plain, strings.TrimSpace(strings.TrimPrefix(c.Synopsis(), c.Title())))
	w.add(func(width int) []canvas.Line {
		return append(arguments.Hang(name.Add(theme.Plain, " "), width), canvas.Styled(theme.Bold, entry.Summary).Wrap(width)...)
	})
	switch {
	case !c.Embedded():
		w.add(w.say(theme.Warn, "manual.not_embedded", "needs", c.Needs).Wrap)
	case c.ReplacedBy != "":
		w.add(w.say(theme.Warn, "manual.replaced", "version", c.Deprecated, "by", c.ReplacedBy).Wrap)
	case c.Deprecated != "":
		w.add(w.say(theme.Warn, "manual.deprecated", "version", c.Deprecated).Wrap)
	}
	w.paragraph(entry.About)
	if entry.Returns != "" {
		w.headed(w.say(theme.Title, "manual.returns"), w.Markdown.Parse(entry.Returns).Lines)
	}
	w.complexityOf(c.Complexity())
	if len(c.Subs) > 0 {
		w.commands(w.say(theme.Title, "manual.subcommands"), c.Subs)
	}
	w.example(entry.Example)
	w.add(w.say(theme.Muted, "manual.since", "version", c.Since, "group", c.Group).Wrap)
}

func (w pageWriter) complexityOf(x table.Complexity) {
	if x.IsZero() {
		return
	}
	facts := []canvas.Line{canvas.Styled(theme.Accent|theme.Bold, x.String())}
	for _, letter := range x.Letters {
		facts = append(facts, w.letter(table.Amount{Letter: letter}, true))
	}
	var remarks []canvas.Line
	if !x.Listpack.IsZero() {
		remarks = append(remarks, w.say(theme.Plain, "letter.in_listpack", "formula", x.Listpack.String()))
	}
	if !x.Intset.IsZero() {
		remarks = append(remarks, w.say(theme.Plain, "letter.in_intset", "formula", x.Intset.String()))
	}
	for _, note := range x.Notes {
		remarks = append(remarks, w.say(theme.Plain, note))
	}
	w.headed(w.say(theme.Title, "cost.title"), func(width int) []canvas.Line {
		lines := flow(width, facts...)
		for _, remark := range remarks {
			lines = append(lines, remark.Wrap(width)...)
		}
		return lines
	})
}

// example shows lines with the replies that an empty engine gives them.
func (w pageWriter) example(lines []string) {
	if len(lines) == 0 {
		return
	}
	client := engine.New(engine.Options{}).Connect()
	entries := make([]*attempt.Entry, len(lines))
	for i, line := range lines {
		result := client.Do(syntax.Texts(resp.Words(line))...)
		entries[i] = &attempt.Entry{Line: line}
		for _, r := range append([]engine.Result{result}, client.Inbox()...) {
			if r.Reply.Kind != resp.KindNone {
				entries[i].Replies = append(entries[i].Replies, attempt.Reply{Args: r.Args, Value: r.Reply, Protocol: r.Protocol})
			}
		}
	}
	prepared := console.Prepare(entries, nil)
	w.headed(w.say(theme.Title, "manual.example"), func(width int) []canvas.Line {
		log := console.Log{}.With(prepared, console.Look{Words: w.Words, Width: width, Unfolded: true})
		return log.Rows(0, log.Len())
	})
}
