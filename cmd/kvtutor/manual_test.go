package main

import (
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// The manual's examples run, in order, in a folder for each page.
//
//   - An example is a code span, or a line of an sh or console block, that runs kvtutor.
//   - Its output is the rest of a console block, or the text or untagged block straight
//     after an sh block. Each line shown must be printed, in order; "…" stands for any text.
//   - A block after a paragraph such as "`pack.yaml`:" is that file of the pack mypack.
//   - Other files that a page uses come from testdata/manual/PAGE.
//   - What opens the tutor is run with --plain. Of what listens, or has a placeholder
//     such as FILE, only the command and its flags are checked.

type example struct {
	line  string
	shown []string
	whole bool
}

type manualPage struct {
	examples []example
	files    map[string]string
	links    []string
	anchors  []string
}

func manualPages(t *testing.T) []string {
	top, _ := filepath.Glob(filepath.Join(checkout, "*.md"))
	docs, _ := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	if len(top) == 0 || len(docs) == 0 {
		t.Fatal("the manual is missing")
	}
	return append(top, docs...)
}

func readPage(t *testing.T, name string) *manualPage {
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	page := &manualPage{files: map[string]string{}}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.Heading:
			page.anchors = append(page.anchors, anchorOf(wordsOf(node, source)))
		case *ast.CodeSpan:
			page.add(wordsOf(node, source))
		case *ast.FencedCodeBlock:
			page.block(node, source)
		}
		return ast.WalkContinue, nil
	})
	return page
}

func wordsOf(node ast.Node, source []byte) (words string) {
	if leaf, ok := node.(*ast.Text); ok {
		return strings.ReplaceAll(string(leaf.Value(source)), "\n", " ")
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		words += wordsOf(child, source)
	}
	return words
}

// anchorOf names a heading as GitHub does.
func anchorOf(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_':
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// add takes a line as an example if it is one.
func (p *manualPage) add(line string) bool {
	line = strings.TrimSpace(regexp.MustCompile(`\s+#[^'"]*$`).ReplaceAllString(line, ""))
	runs := regexp.MustCompile(`(^|\| )kvtutor( |$)`).MatchString(line)
	if runs {
		p.examples = append(p.examples, example{line: line})
	}
	return runs
}

func (p *manualPage) block(node *ast.FencedCodeBlock, source []byte) {
	body := string(node.Lines().Value(source))
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(body, "\\\n", ""), "\n"), "\n")
	show := func(lines ...string) {
		last := &p.examples[len(p.examples)-1]
		last.shown = append(last.shown, lines...)
	}
	if before, ok := node.PreviousSibling().(*ast.Paragraph); ok {
		if name := regexp.MustCompile("^`([\\w/.-]+)`:$").FindSubmatch(before.Lines().Value(source)); name != nil {
			p.files[filepath.Join("mypack", string(name[1]))] = body
		}
	}
	ours := false
	switch string(node.Language(source)) {
	case "sh":
		for _, line := range lines {
			ours = p.add(line)
		}
		if next, ok := node.NextSibling().(*ast.FencedCodeBlock); ok && ours && slices.Contains([]string{"", "text"}, string(next.Language(source))) {
			show(strings.Split(string(next.Lines().Value(source)), "\n")...)
		}
	case "console":
		for _, line := range lines {
			if typed, ok := strings.CutPrefix(line, "$ "); ok {
				ours = p.add(typed)
			} else if ours {
				show(line)
			}
		}
	}
}

func TestTheManualsCommands(t *testing.T) {
	for _, name := range manualPages(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			page, dir := readPage(t, name), t.TempDir()
			for i, e := range page.examples { // one page at a time, since cobra has global state
				page.examples[i].line, page.examples[i].whole = e.unattended()
			}
			t.Parallel()
			page.layOut(t, dir, filepath.Join("testdata", "manual", strings.TrimSuffix(filepath.Base(name), ".md")))
			for _, e := range page.examples {
				e.run(t, dir)
			}
		})
	}
}

// layOut makes the files that the page's examples use.
func (p *manualPage) layOut(t *testing.T, dir, given string) {
	if _, err := os.Stat(given); err == nil {
		if err := os.CopyFS(dir, os.DirFS(given)); err != nil {
			t.Fatal(err)
		}
	}
	for name, body := range p.files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(body), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

// unattended is the line to run for an example, and whether that is the example in full.
func (e example) unattended() (line string, whole bool) {
	_, own, _ := strings.Cut(" "+e.line, " kvtutor")
	own, _, _ = strings.Cut(own, " | ")
	words := strings.Fields(own)
	cmd, rest, err := newApp().root().Find(words)
	if err != nil {
		return e.line, true
	}
	placeholder := regexp.MustCompile(`\[|…|\.\.\.| [A-Z]+([ /:]|$)`).MatchString(own)
	listens := strings.Contains(own, "--listen") || cmd.Name() == "serve" || strings.Contains(cmd.CommandPath(), "workshop")
	named := len(rest) == 0 && cmd.Runnable() && cmd.ValidateArgs(nil) != nil // prose that only names a command
	switch {
	case placeholder || listens || named || strings.HasPrefix(e.line, "redis-"):
		flags := regexp.MustCompile(`--[a-z][a-z-]*`).FindAllString(own, -1)
		line = cmd.CommandPath() + " --help >help.txt"
		for _, flag := range flags {
			line += " && grep -q -e " + flag + " help.txt"
		}
		return line, false
	case !cmd.HasParent() || cmd.Name() == "learn" || cmd.Name() == "play":
		return strings.Replace(e.line, "kvtutor", "kvtutor --plain", 1), true
	}
	return e.line, true
}

func (e example) run(t *testing.T, dir string) {
	line, whole := e.line, e.whole
	if testing.Short() && whole && (strings.Contains(line, " lab ") || strings.HasSuffix(line, "pack verify")) {
		return
	}
	shell := exec.CommandContext(t.Context(), "sh", "-c", line)
	shell.Dir, shell.Env = dir, append(os.Environ(), "HOME="+dir, "KVTUTOR_DATA_DIR="+filepath.Join(dir, "data"), "LC_ALL=C")
	out, err := shell.CombinedOutput()
	judges := whole && regexp.MustCompile(` (review|grade)\b`).MatchString(line) || len(e.shown) > 0
	if status := shell.ProcessState.ExitCode(); err != nil && (status != statusFailed || !judges) {
		t.Errorf("%s: %v\n%s", line, err, out)
		return
	}
	t.Log(line)
	if missing := firstMissing(e.shown, string(out)); whole && missing != "" {
		t.Errorf("%s does not print %q where the page shows it:\n%s", line, missing, out)
	}
}

func firstMissing(shown []string, out string) string {
	printed := strings.Split(out, "\n")
	for _, line := range shown {
		if line = strings.TrimSpace(line); line == "" || line == "…" {
			continue
		}
		pattern := regexp.MustCompile(`^\s*` + strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + `\s*$`)
		at := slices.IndexFunc(printed, pattern.MatchString)
		if at < 0 {
			return line
		}
		printed = printed[at+1:]
	}
	return ""
}

func TestTheManualsLinks(t *testing.T) {
	pages := map[string]*manualPage{}
	for _, name := range manualPages(t) {
		pages[name] = readPage(t, name)
	}
	for name, page := range pages {
		for _, link := range page.links {
			to, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", name, err)
				continue
			}
			target := name
			if to.IsAbs() {
				continue
			} else if to.Path != "" {
				target = filepath.Join(filepath.Dir(name), to.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, link)
			} else if to.Fragment != "" && pages[target] != nil && !slices.Contains(pages[target].anchors, to.Fragment) {
				t.Errorf("%s links to %s, which is no heading", name, link)
			}
		}
	}
}
