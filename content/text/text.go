// Package text holds the interface's words in each language.
//
// A message's id is "area.name": it stands under name in LANG/area.yaml, as a
// template such as "{{.key}} is unchanged". A message with the forms "one" and
// "other" picks between them by its "count" argument.
package text

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
)

//go:embed */*.yaml
var files embed.FS

// Lang is a language that the tutor speaks.
type Lang string

// The languages.
const (
	English  Lang = "en"
	Japanese Lang = "ja"
)

// ParseLang reads a language's code, in any letter case.
func ParseLang(code string) (Lang, bool) {
	lang := Lang(strings.ToLower(code))
	return lang, lang == English || lang == Japanese
}

// Message is something to say, not yet in any language, so that what is on the
// screen can change language. The zero Message says nothing.
type Message struct {
	ID   string
	Args map[string]any
}

// M builds a message from its id and its arguments' names and values in turn.
// A value may itself be a Message.
func M(id string, namesAndValues ...any) Message {
	m := Message{ID: id}
	if len(namesAndValues) > 0 {
		m.Args = make(map[string]any, len(namesAndValues)/2)
	}
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		m.Args[fmt.Sprint(namesAndValues[i])] = namesAndValues[i+1]
	}
	return m
}

// IsZero reports whether there is nothing to say.
func (m Message) IsZero() bool { return m.ID == "" }

// Catalog says messages in one language, falling back to English. It is safe
// for concurrent use, and reads each area when first asked for it.
type Catalog struct {
	lang  Lang
	areas sync.Map // area name → *i18n.Localizer
	fixed sync.Map // id → words, for messages without arguments, which most of a screen is
}

// New returns the catalog of a language.
func New(lang Lang) *Catalog { return &Catalog{lang: lang} }

// Lang is the catalog's language.
func (c *Catalog) Lang() Lang { return c.lang }

// T says the message that M would build.
func (c *Catalog) T(id string, namesAndValues ...any) string { return c.Say(M(id, namesAndValues...)) }

// Say puts a message into words. An unknown message comes out as its id.
func (c *Catalog) Say(m Message) string {
	if m.IsZero() {
		return ""
	}
	if len(m.Args) > 0 {
		return c.localize(m)
	}
	said, ok := c.fixed.Load(m.ID)
	if !ok {
		said, _ = c.fixed.LoadOrStore(m.ID, c.localize(m))
	}
	return said.(string)
}

func (c *Catalog) localize(m Message) string {
	data := make(map[string]any, len(m.Args))
	for name, arg := range m.Args {
		if inner, ok := arg.(Message); ok {
			arg = c.Say(inner)
		}
		data[name] = arg
	}
	area, name, _ := strings.Cut(m.ID, ".")
	// Localize also reports a fall-back to "other" as an error, beside the usable text.
	said, _ := c.area(area).Localize(&i18n.LocalizeConfig{MessageID: name, TemplateData: data, PluralCount: pluralCount(m.Args["count"])})
	if said == "" {
		return m.ID
	}
	return said
}

// pluralCount accepts a count that was already formatted, such as "10,000".
func pluralCount(count any) any {
	if count == nil {
		return nil
	}
	if fmt.Sprint(count) == "1" {
		return 1
	}
	return 2
}

func (c *Catalog) area(name string) *i18n.Localizer {
	if loaded, ok := c.areas.Load(name); ok {
		return loaded.(*i18n.Localizer)
	}
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("yaml", yaml.Unmarshal)
	// A translation is loaded over the English, as English: by its own plural
	// rules Japanese would never pick "one", which also words a single key or command.
	for _, lang := range slices.Compact([]Lang{English, c.lang}) {
		if data, err := fs.ReadFile(files, string(lang)+"/"+name+".yaml"); err == nil {
			bundle.MustParseMessageFileBytes(data, string(English)+".yaml")
		}
	}
	localizer := i18n.NewLocalizer(bundle, string(English))
	c.areas.Store(name, localizer)
	return localizer
}
