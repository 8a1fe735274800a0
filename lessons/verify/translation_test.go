package verify

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestAMissingTranslationIsFound(t *testing.T) {
	const (
		lesson   = "steps: {id: s, checks: {value: {key: a, is: 1}}, right: SET a 1, wrong: SET a 3}"
		english  = "# A\n## s: T\nStore the number.\n### hint\nTry it now.\n### hint\n`SET a 1`\n### explanation\nIt is stored.\n"
		japanese = "# あ\n## s: 題\n保存してください。\n### hint\n試しましょう。\n### hint\n`SET a 1`\n### explanation\n保存しました。\n"
	)
	changed := func(old, new string) string { return strings.Replace(japanese, old, new, 1) }
	for _, c := range []struct {
		texts map[string]string
		want  string
	}{
		{map[string]string{"a/en.md": english, "b/en.md": english}, ""},
		{map[string]string{"a/ja.md": japanese, "b/ja.md": japanese}, ""},
		{map[string]string{"a/en.md": english, "a/ja.md": japanese, "b/en.md": english, "b/ja.md": japanese}, ""},
		{map[string]string{"a/en.md": english, "a/ja.md": japanese, "b/en.md": english}, "b/ja.md:1: This translation is missing"},
		{map[string]string{"a/en.md": english, "a/ja.md": japanese, "b/ja.md": japanese}, "b/en.md:1: This translation is missing"},
		{map[string]string{"a/en.md": english, "a/ja.md": changed("### hint\n`SET a 1`\n", "")}, `a/ja.md:2: This step lacks the "### hint" at a/en.md:7`},
		{map[string]string{"a/en.md": english, "a/ja.md": japanese + "### why value\n違います。\n"}, `a/en.md:2: This step lacks the "### why value" at a/ja.md:11`},
		{map[string]string{"a/en.md": english, "a/ja.md": changed("試しましょう。", "Try it now.")}, "a/ja.md:5: This passage is the same as in a/en.md"},
	} {
		files, lessons := fstest.MapFS{}, "a"
		for name, words := range c.texts {
			files[name], files[name[:2]+"lesson.yaml"] = &fstest.MapFile{Data: []byte(words)}, &fstest.MapFile{Data: []byte(lesson)}
			if name[0] == 'b' {
				lessons = "a, b"
			}
		}
		files["pack.yaml"] = &fstest.MapFile{Data: []byte("{format: 1, id: p, lessons: [" + lessons + ", {builtin: start, steps: set}]}")}
		problems := prove(t, files).Problems
		if got := problems.Error(); len(problems) != min(len(c.want), 1) || !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
