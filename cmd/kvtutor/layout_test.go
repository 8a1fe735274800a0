package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// checkout is the repository's root, from this package's folder.
const checkout = "../.."

// mayImport gives, for each folder that holds Go, those that it may import.
func mayImport() map[string][]string {
	return map[string][]string{
		"cmd":     {"cmd", "tui", "lessons", "engine", "content"},
		"tui":     {"tui", "lessons", "engine", "content"},
		"lessons": {"lessons", "engine", "content"},
		"engine":  {"engine", "content"},
		"content": {"content"},
	}
}

// wrongImport says why a file may not import a package, or "" if it may.
func wrongImport(file, imported string) string {
	layer, _, _ := strings.Cut(file, "/")
	inner, ours := strings.CutPrefix(imported, "kvtutor/")
	target, _, _ := strings.Cut(inner, "/")
	terminal := strings.HasPrefix(imported, "charm.land/") || strings.HasPrefix(imported, "github.com/charmbracelet/")
	switch {
	case imported == "C":
		return "there is no cgo"
	case layer == "content" && strings.HasSuffix(file, "_test.go"):
		return "" // the content is checked against what reads it
	case ours && !slices.Contains(mayImport()[layer], target):
		return "imports run cmd → tui → lessons → engine, and the content imports none of them"
	case terminal && layer != "tui" && layer != "cmd":
		return layer + " knows nothing of terminals"
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	tree, files := os.DirFS(checkout), 0
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		if layer, _, _ := strings.Cut(name, "/"); mayImport()[layer] == nil {
			t.Errorf("%s is outside the five folders that hold Go", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(checkout, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if why := wrongImport(name, imported); why != "" {
				t.Errorf("%s imports %s, but %s", name, imported, why)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestWrongImportsAreCaught(t *testing.T) {
	for file, imported := range map[string]string{
		"engine/core/call.go":    "kvtutor/lessons/line",
		"engine/engine.go":       "C",
		"lessons/tutor/open.go":  "kvtutor/tui/canvas",
		"lessons/scene/scene.go": "charm.land/lipgloss/v2",
		"content/text/text.go":   "kvtutor/engine",
	} {
		if wrongImport(file, imported) == "" {
			t.Errorf("%s may import %s", file, imported)
		}
	}
}
