// Package packdir keeps packs in folders: it starts one, opens one, and follows one while its author works.
package packdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"kvtutor/content/packs"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
)

// Folder is a pack's files. Nothing outside it can be read, not even through a link.
type Folder struct {
	fs.FS
	root *os.Root // nil for a pack that comes with the program
}

// Open opens a folder or, if there is none of that name, the pack of that name that comes with the program.
func Open(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err == nil {
		return &Folder{root.FS(), root}, nil
	}
	if files, ok := packs.Files(dir); ok && errors.Is(err, fs.ErrNotExist) {
		return &Folder{FS: files}, nil
	}
	return nil, text.Fail("cli.no_pack", "error", err.Error())
}

// Close lets go of the folder. Lessons that have not been read by then cannot be.
func (f *Folder) Close() error {
	if f.root == nil {
		return nil
	}
	return f.root.Close()
}

// Load reads the whole of a pack, so that no later change to its files can touch it.
func Load(dir string) (*pack.Pack, error) {
	folder, err := Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	p, err := pack.Open(folder)
	if err == nil {
		_, err = p.Lessons()
	}
	return p, err
}

// Create copies a pack that comes with the program into a new or empty folder, under that folder's name.
// The starter comes in the author's language alone, so that their first change leaves no translation behind.
func Create(dir, from string, lang text.Lang) error {
	files, ok := packs.Files(from)
	if !ok {
		return text.Fail("packdir.unknown")
	}
	entries, _ := os.ReadDir(dir) // whatever is wrong will stop the copy too
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return text.Fail("packdir.not_empty", "dir", dir)
		}
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	texts, _ := fs.Glob(files, "*/*.md") // the pattern is sound
	for _, name := range texts {
		if from == packs.Starter && filepath.Base(name) != string(lang)+".md" {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	path := filepath.Join(dir, "pack.yaml")
	listing, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(strings.Replace(string(listing), "\nid: "+from, "\nid: "+idOf(dir), 1)), 0o666)
}

func idOf(dir string) string {
	const longest = 64
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	id := strings.Trim(regexp.MustCompile(`[^a-z0-9_]+`).ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-")
	if id == "" || id == "course" { // which would share the built-in course's progress
		return "mypack"
	}
	return id[:min(len(id), longest)]
}
