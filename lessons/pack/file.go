package pack

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kvtutor/content/text"
	"kvtutor/lessons/line"
)

// MaxFileSize is the most that one file of a pack may hold, in bytes.
const MaxFileSize = 4 << 20

// read returns the decoder's file as clean lines, however it was saved.
func (d *decoder) read(files fs.FS) (lines []string, ok bool) {
	// Opening a named pipe would wait for ever.
	if info, err := fs.Stat(files, d.file); err == nil && !info.Mode().IsRegular() {
		d.failAt(1, "not_a_file")
		return nil, false
	}
	file, err := files.Open(d.file)
	if errors.Is(err, fs.ErrNotExist) {
		if !d.misnamed(files, d.file, 1) {
			d.failAt(1, "no_file")
		}
		return nil, false
	} else if err != nil {
		d.failAt(1, "unopenable", "error", err.Error())
		return nil, false
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file, N: MaxFileSize + 1}
	for l, err := range line.Read(limited) {
		if err != nil {
			d.failAt(len(lines)+1, "unreadable", "error", err.Error())
			return nil, false
		}
		lines = append(lines, l)
	}
	if limited.N == 0 {
		d.failAt(1, "too_large", "limit", text.Bytes(MaxFileSize))
		return nil, false
	}
	for i, l := range lines {
		// A pack's text goes to a terminal, where a control character would act.
		if !utf8.ValidString(l) || strings.ContainsFunc(l, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
			d.failAt(i+1, "not_text")
			return nil, false
		}
	}
	return lines, true
}

// lookalike finds what was probably meant to have a name that is missing: pack.yml, en.md.txt, Counters.
func lookalike(files fs.FS, name string) (found string, ok bool) {
	stem := func(name string) string {
		stem, _, _ := strings.Cut(strings.ToLower(name), ".")
		if stem == "jp" {
			return string(text.Japanese)
		}
		return stem
	}
	entries, _ := fs.ReadDir(files, path.Dir(name)) // without them there is only less to say
	for _, entry := range entries {
		known := slices.Contains([]string{"", ".yaml", ".yml", ".md", ".markdown", ".txt"}, strings.ToLower(path.Ext(entry.Name())))
		isFolder := path.Ext(name) == ""
		if known && entry.IsDir() == isFolder && entry.Name() != path.Base(name) && stem(entry.Name()) == stem(path.Base(name)) {
			return path.Join(path.Dir(name), entry.Name()), true
		}
	}
	return "", false
}

// misnamed reports a missing file or folder that is there under another name.
func (d *decoder) misnamed(files fs.FS, name string, at int) bool {
	found, ok := lookalike(files, name)
	if ok {
		d.failAt(at, "misnamed", "found", quoted(found), "name", name)
	}
	return ok
}
