package fidelity

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "save real Redis's replies beside the case files")

func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.redis")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no case files: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".redis"), func(t *testing.T) { checkFile(t, path) })
	}
}

func checkFile(t *testing.T, path string) {
	cases, err := ParseCases(read(t, path))
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	recorded := recordingsOf(t, cases, strings.TrimSuffix(path, ".redis")+".recorded")
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			differences, err := Compare(c, recorded(t, c))
			if err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			const most = 10
			for _, d := range differences[:min(len(differences), most)] {
				t.Errorf("%s:%d: %v", path, d.Step.Number, d)
			}
			if len(differences) > most {
				t.Errorf("and %d more", len(differences)-most)
			}
		})
	}
}

// recordingsOf gives the source of Redis's replies: the file, or a live server.
func recordingsOf(t *testing.T, cases []Case, path string) func(*testing.T, Case) *Recording {
	redis := os.Getenv(RedisVariable)
	live := func(t *testing.T, c Case) *Recording {
		rec, err := Record(redis, c)
		if err != nil {
			t.Fatalf("on Redis, in %q: %v", c.Name, err)
		}
		return rec
	}
	recordings := map[string]*Recording{}
	switch {
	case *record && redis == "":
		t.Fatal("-record needs redis-server's path in " + RedisVariable)
	case *record:
		for _, c := range cases {
			recordings[c.Name] = live(t, c)
		}
		if err := os.WriteFile(path, []byte(FormatRecordings(cases, recordings)), 0o644); err != nil {
			t.Fatal(err)
		}
	case redis != "":
		return live
	default:
		var err error
		if recordings, err = ParseRecordings(read(t, path)); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
	}
	return func(_ *testing.T, c Case) *Recording { return recordings[c.Name] }
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
