package packdir

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kvtutor/content/packs"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
	"kvtutor/lessons/verify"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func started(t *testing.T, from string, lang text.Lang) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "Our Pack")
	must(t, Create(dir, from, lang))
	return dir
}

func TestANewPackIsSoundInBothLanguages(t *testing.T) {
	for _, c := range []struct {
		from  string
		lang  text.Lang
		texts int
	}{{packs.Starter, text.English, 1}, {packs.Starter, text.Japanese, 1}, {packs.Onboarding, text.Japanese, 2}} {
		from, dir := c.from, started(t, c.from, c.lang)
		p, err := Load(dir)
		must(t, err)
		report, err := verify.Pack(t.Context(), p, pack.DefaultSeed)
		if p.ID != "our-pack" || err != nil || report.Problems != nil || len(report.Trials) == 0 {
			t.Errorf("%s as %s: %v, %v", from, p.ID, err, report.Problems)
		}
		lessons, _ := p.Lessons()
		own := lessons[slices.IndexFunc(lessons, func(l *pack.Lesson) bool { return !l.BuiltIn })]
		if len(own.Texts) != c.texts || own.Text(c.lang).Lang != c.lang {
			t.Errorf("%s for %s has %d languages", from, c.lang, len(own.Texts))
		}
		if err := Create(dir, from, c.lang); err == nil {
			t.Error("a pack was written over another")
		}
	}
}

func TestALinkOutOfTheFolderIsAMistake(t *testing.T) {
	for _, name := range []string{"pack.yaml", "visits", "visits/lesson.yaml", "visits/en.md"} {
		dir := started(t, packs.Starter, text.English)
		inside, outside := filepath.Join(dir, name), filepath.Join(dir, "..", "outside")
		must(t, os.Rename(inside, outside))
		if err := os.Symlink(outside, inside); err != nil {
			t.Skip(err)
		}
		if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), "inside the pack's folder") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheTutorFollowsTheAuthorsSaves(t *testing.T) {
	dir := started(t, packs.Starter, text.English)
	p, err := Load(dir)
	must(t, err)
	session := tutor.New(tutor.Options{Pack: p})
	must(t, session.Open(t.Context(), "visits/raise"))
	session.Enter(t.Context(), "GET visits")
	reloaded := make(chan struct{})
	stop, err := Watch(t.Context(), dir, func(ctx context.Context, p *pack.Pack, err error) {
		session.Reload(ctx, p, err)
		select {
		case reloaded <- struct{}{}:
		case <-ctx.Done():
		}
	})
	must(t, err)
	defer stop()
	// Editors save to another name, and then rename.
	saves := func(old, with, want string) {
		t.Helper()
		path := filepath.Join(dir, "visits", "en.md")
		words, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path+"~", []byte(strings.Replace(string(words), old, with, 1)), 0o600))
		must(t, os.Rename(path+"~", path))
		<-reloaded
		now := session.Snapshot()
		shown := now.Step.Title
		for _, notice := range now.Notices {
			shown += " / " + text.New(text.English).Say(notice)
		}
		if !strings.HasPrefix(shown, want) || (len(now.Notices) > 0) != strings.Contains(want, "/") || len(now.Console) != 1 {
			t.Errorf("shows %q with %d lines, want %q", shown, len(now.Console), want)
		}
	}
	saves("Five more", "Add five", "Add five")
	saves("### hint", "### hnit", "Add five / Not reloaded.")
	saves("### hnit", "### hint", "Add five")
}
