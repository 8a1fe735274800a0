// Package help explains each Redis command in the tutor's own words.
//
// The text is in LANG/GROUP.yaml, under the command's name as the command
// table spells it ("get", "config|get"). A translation gives summary, about
// and returns; whatever it leaves out, and the example, comes from English.
//
// Syntax, complexity and deprecation are the command table's to tell, and an
// example's replies are the engine's, so none of them is written here.
package help

import (
	"cmp"
	"embed"
	"fmt"
	"sync"

	"go.yaml.in/yaml/v3"

	"kvtutor/content/text"
)

//go:embed */*.yaml
var files embed.FS

// Entry is the help for one command or subcommand. Only Summary is always set.
type Entry struct {
	// Summary is one line of plain text.
	Summary string `yaml:"summary"`
	// About and Returns are each one paragraph, with code between backticks.
	About   string `yaml:"about"`
	Returns string `yaml:"returns"`
	// Example is lines for one client to type at an empty engine. None of them
	// blocks or fails.
	Example []string `yaml:"example"`
}

// Book is the help in one language. It is safe for concurrent use, and reads
// each group when first asked for it.
type Book struct {
	lang   text.Lang
	groups sync.Map // group name → map[string]Entry
}

// New returns the book of a language.
func New(lang text.Lang) *Book { return &Book{lang: lang} }

// Entry returns the help for a command, given its Group and Name from the
// command table. An unknown command has the zero Entry.
func (b *Book) Entry(group, name string) Entry {
	entries, ok := b.groups.Load(group)
	if !ok {
		entries, _ = b.groups.LoadOrStore(group, translated(b.lang, group))
	}
	return entries.(map[string]Entry)[name]
}

func translated(lang text.Lang, group string) map[string]Entry {
	entries := read(text.English, group)
	if lang == text.English {
		return entries
	}
	for name, local := range read(lang, group) {
		if english, ok := entries[name]; ok {
			entries[name] = Entry{
				Summary: cmp.Or(local.Summary, english.Summary),
				About:   cmp.Or(local.About, english.About),
				Returns: cmp.Or(local.Returns, english.Returns),
				Example: english.Example,
			}
		}
	}
	return entries
}

// read returns nil for a file that is not there. The files are built in and
// tested, so a malformed one is a fault in the program.
func read(lang text.Lang, group string) map[string]Entry {
	path := string(lang) + "/" + group + ".yaml"
	data, err := files.ReadFile(path)
	if err != nil {
		return nil
	}
	var entries map[string]Entry
	if err := yaml.Unmarshal(data, &entries); err != nil {
		panic(fmt.Sprintf("help: %s: %v", path, err))
	}
	return entries
}
