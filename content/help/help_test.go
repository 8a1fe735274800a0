package help

import (
	"bytes"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"kvtutor/content/text"
)

func TestFilesAreWellFormed(t *testing.T) {
	paths, _ := fs.Glob(files, "*/*.yaml")
	for _, file := range paths {
		data, _ := files.ReadFile(file)
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		var entries map[string]Entry
		if err := decoder.Decode(&entries); err != nil {
			t.Errorf("%s: %v", file, err)
		}
		english := read(text.English, strings.TrimSuffix(path.Base(file), ".yaml"))
		for name, e := range entries {
			if _, ok := english[name]; !ok {
				t.Errorf("%s: %s is not in English", file, name)
			}
			if strings.ContainsAny(e.Summary, "`\n") || strings.Count(e.About, "`")%2 != 0 || strings.Count(e.Returns, "`")%2 != 0 {
				t.Errorf("%s: %s has stray markup", file, name)
			}
		}
	}
}

func TestEveryEntryIsTranslated(t *testing.T) {
	japanese := regexp.MustCompile(`[\p{Hiragana}\p{Katakana}\p{Han}。]`)
	paths, _ := fs.Glob(files, "en/*.yaml")
	for _, file := range paths {
		group := strings.TrimSuffix(path.Base(file), ".yaml")
		for name, e := range translated(text.Japanese, group) {
			for _, words := range []string{e.Summary, e.About, e.Returns} {
				if words != "" && !japanese.MatchString(words) {
					t.Errorf("%s: %s is not translated: %s", group, name, words)
				}
			}
		}
	}
}

func TestAnotherLanguageFallsBackToEnglish(t *testing.T) {
	want, got := New(text.English).Entry("string", "get"), New("xx").Entry("string", "get")
	if got.Summary == "" || got.Summary != want.Summary || len(got.Example) != len(want.Example) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if e := New(text.English).Entry("none", "get"); e.Summary != "" {
		t.Errorf("an unknown group has %+v", e)
	}
}
