package text

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"go.yaml.in/yaml/v3"
)

// messages reads a language's templates by id, each with its plural forms on lines of their own.
func messages(t *testing.T, lang Lang) map[string]string {
	paths, _ := fs.Glob(files, string(lang)+"/*.yaml")
	all := map[string]string{}
	for _, file := range paths {
		data, _ := files.ReadFile(file)
		parsed, err := i18n.ParseMessageFileBytes(data, string(lang)+".yaml", map[string]i18n.UnmarshalFunc{"yaml": yaml.Unmarshal})
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for _, m := range parsed.Messages {
			id, forms := strings.TrimSuffix(path.Base(file), "yaml")+m.ID, m.One+"\n"+m.Other
			if _, err := template.New(id).Parse(forms); err != nil || m.Other == "" {
				t.Errorf("%s: %s is empty or no template: %v", file, id, err)
			}
			all[id] = forms
		}
	}
	return all
}

var (
	placeholder = regexp.MustCompile(`{{[^}]*}}`)
	twoWords    = regexp.MustCompile(`\b[A-Za-z][a-z]+ [a-z]{2,}\b`)
	japanese    = regexp.MustCompile(`[\p{Hiragana}\p{Katakana}\p{Han}]`)
)

func placeholders(forms string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(forms, -1))))
}

func TestEveryMessageHasAJapaneseTwin(t *testing.T) {
	english, twins := messages(t, English), messages(t, Japanese)
	for _, id := range slices.Sorted(maps.Keys(english)) {
		twin, ok := twins[id]
		delete(twins, id)
		switch want, got := placeholders(english[id]), placeholders(twin); {
		case !ok:
			t.Errorf("%s has no Japanese", id)
		case !slices.Equal(want, got):
			t.Errorf("%s has %s in English and %s in Japanese", id, want, got)
		case twoWords.MatchString(twin) && !japanese.MatchString(twin):
			t.Errorf("%s is still English: %s", id, twin)
		}
	}
	for id := range twins {
		t.Errorf("%s has no English", id)
	}
}

// Japanese grammar has no singular, but a message may still read differently for one thing.
func TestACountOfOnePicksItsFormInEitherLanguage(t *testing.T) {
	for _, c := range []struct {
		lang  Lang
		count int
		want  string
	}{
		{English, 1, "uses GET"},
		{Japanese, 1, "GET を使う"},
		{Japanese, 2, "GET のどれかを使う"},
	} {
		if got := New(c.lang).T("check.uses", "commands", "GET", "count", c.count); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	if got := New(Japanese).T("unit.steps", "count", 1); got != "1 ステップ" {
		t.Errorf("a message with one form says %q", got)
	}
}
