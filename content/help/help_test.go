package help

import (
	"bytes"
	"io/fs"
	"path"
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

func TestAnotherLanguageFallsBackToEnglish(t *testing.T) {
	want, got := New(text.English).Entry("string", "get"), New("xx").Entry("string", "get")
	if got.Summary == "" || got.Summary != want.Summary || len(got.Example) != len(want.Example) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if e := New(text.English).Entry("none", "get"); e.Summary != "" {
		t.Errorf("an unknown group has %+v", e)
	}
}
