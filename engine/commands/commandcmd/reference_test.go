package commandcmd_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"kvtutor/content/help"
	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
)

var update = flag.Bool("update", false, "write docs/commands.md")

const referencePath = "../../../docs/commands.md"

func TestEveryCommandHasHelp(t *testing.T) {
	const longestSummary = 90
	book := help.New(text.English)
	for _, c := range table.All() {
		e := book.Entry(c.Group, c.Name)
		if !strings.HasSuffix(e.Summary, ".") || len(e.Summary) > longestSummary {
			t.Errorf("%s: the summary %q should be one short sentence", c.Name, e.Summary)
		}
		if c.Embedded() && c.Subs == nil && c.Word() != "help" && e.Returns == "" {
			t.Errorf("%s: nothing says what it returns", c.Name)
		}
	}
}

// example runs a command's example and returns it with the replies.
func example(t *testing.T, c *table.Command, lines []string) string {
	client := engine.New(engine.Options{}).Connect()
	var out strings.Builder
	used := false
	for _, line := range lines {
		args, err := resp.Split(line)
		if err != nil {
			t.Fatalf("%s: %s: %v", c.Name, line, err)
		}
		result := client.Do(args...)
		if result.Reply.IsError() || result.Blocked {
			t.Errorf("%s: %s blocks or fails: %s", c.Name, line, result.Reply.Str)
		}
		used = used || result.Command == c
		fmt.Fprintf(&out, "> %s\n", line)
		for _, r := range append(client.Inbox(), result) {
			if r.Reply.Kind != resp.KindNone {
				fmt.Fprintln(&out, resp.PrintoutOf(args, r.Reply, result.Protocol))
			}
		}
	}
	if !used {
		t.Errorf("%s: the example does not use it", c.Name)
	}
	return strings.ReplaceAll(out.String(), "\r", "")
}

func TestEveryExampleRuns(t *testing.T) {
	book := help.New(text.English)
	for _, c := range table.All() {
		if lines := book.Entry(c.Group, c.Name).Example; lines != nil {
			example(t, c, lines)
		}
	}
}

func groupTitle(group string) string {
	return cmp.Or(map[string]string{
		"string": "Strings", "list": "Lists", "hash": "Hashes", "set": "Sets", "sorted-set": "Sorted sets",
		"generic": "Keys", "bitmap": "Bitmaps", "hyperloglog": "HyperLogLog", "stream": "Streams",
		"pubsub": "Pub/Sub", "connection": "Connections",
	}[group], strings.ToUpper(group[:1])+group[1:])
}

// cost is a command's complexity, with what its letters stand for.
func cost(words *text.Catalog, x table.Complexity) string {
	line, legend := x.String(), []string(nil)
	if !x.Listpack.IsZero() {
		line += ", or " + x.Listpack.String() + " in a listpack"
	}
	if !x.Intset.IsZero() {
		line += ", or " + x.Intset.String() + " in an intset"
	}
	seen := map[string]bool{}
	for _, f := range []table.Formula{x.Formula, x.Listpack, x.Intset} {
		for _, l := range f.Letters {
			if !seen[l.Name] {
				seen[l.Name], legend = true, append(legend, l.Name+" is "+words.T(l.Meaning()))
			}
		}
	}
	sentences := []string{strings.ReplaceAll(line, "*", "×") + "."}
	if legend != nil {
		sentences = append(sentences, strings.Join(legend, "; ")+".")
	}
	for _, note := range x.Notes {
		sentences = append(sentences, words.T(note))
	}
	return strings.Join(sentences, " ")
}

func entry(t *testing.T, words *text.Catalog, c *table.Command, e help.Entry) string {
	out := fmt.Sprintf("\n### %s\n\n`%s`\n\n%s\n\n", c.Title(), c.Synopsis(), strings.TrimSpace(e.Summary+" "+e.About))
	if e.Returns != "" {
		out += "- **Returns:** " + e.Returns + "\n"
	}
	if x := c.Complexity(); !x.IsZero() {
		out += "- **Cost:** " + cost(words, x) + "\n"
	}
	out += "- **Since:** " + c.Since + "."
	if c.Deprecated != "" {
		out += " Deprecated in " + c.Deprecated + "."
	}
	if c.ReplacedBy != "" {
		out += " Use `" + c.ReplacedBy + "`."
	}
	// A report on the server itself is long, and changes with every change to the engine.
	if report := c.Random() && (c.Group == "server" || c.Group == "connection"); e.Example != nil && !report {
		out += "\n\n```text\n" + example(t, c, e.Example) + "```"
	}
	return out + "\n"
}

func reference(t *testing.T) string {
	book, words := help.New(text.English), text.New(text.English)
	var contents, body, absent strings.Builder
	for _, group := range table.Groups() {
		var links []string
		var entries strings.Builder
		for _, c := range table.All() {
			switch e := book.Entry(c.Group, c.Name); {
			case c.Group != group.Name, c.Parent != nil && (c.Word() == "help" || !c.Parent.Embedded()):
			case !c.Embedded():
				fmt.Fprintf(&absent, "| `%s` | %s | %s |\n", c.Title(), e.Summary, c.Needs)
			default:
				if entries.WriteString(entry(t, words, c, e)); c.Parent == nil {
					links = append(links, fmt.Sprintf("[%s](#%s)", c.Title(), c.Name))
				}
			}
		}
		if links != nil {
			fmt.Fprintf(&contents, "| %s | %s |\n", groupTitle(group.Name), strings.Join(links, " "))
			fmt.Fprintf(&body, "\n## %s\n%s", groupTitle(group.Name), &entries)
		}
	}
	return `<!-- Generated from engine/table and content/help by: go test ./engine/commands/commandcmd -update -->

# Commands

Every command that the engine runs, and at the end [those that it does not](#not-embedded). At the prompt,
` + "`:help COMMAND`" + ` shows the same text. The replies in the examples come from the engine, starting empty.

| Group | Commands |
|---|---|
` + contents.String() + body.String() + `
## Not embedded

These are real Redis commands. The engine answers each with an error that says what it needs.

| Command | Does | Needs |
|---|---|---|
` + absent.String()
}

func TestTheReferenceIsCurrent(t *testing.T) {
	want := reference(t)
	if *update {
		if err := os.WriteFile(referencePath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(referencePath); err != nil || strings.ReplaceAll(string(got), "\r", "") != want {
		t.Error("docs/commands.md is stale; run: go test ./engine/commands/commandcmd -update")
	}
}
