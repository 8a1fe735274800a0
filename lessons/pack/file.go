package pack

import (
	"errors"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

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
		d.failAt(1, "no_file")
		return nil, false
	} else if err != nil {
		d.failAt(1, "unreadable", "error", err.Error())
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

// load returns the top node of the decoder's YAML file, or nil.
func (d *decoder) load(files fs.FS) *yaml.Node {
	lines, ok := d.read(files)
	if !ok {
		return nil
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(strings.Join(lines, "\n")+"\n"), &document); err != nil {
		parts := regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(?s:(.*))`).FindStringSubmatch(err.Error())
		at, _ := strconv.Atoi(parts[1])
		d.failAt(max(at, 1), "yaml", "error", parts[2])
		return nil
	}
	if len(document.Content) == 0 {
		return &yaml.Node{Kind: yaml.MappingNode, Line: 1}
	}
	budget := maxNodes
	if !resolveAliases(document.Content[0], &budget, maxDepth) {
		d.failAt(1, "too_nested")
		return nil
	}
	return document.Content[0]
}

// Aliases can make a small file stand for an endless one, so they are counted out in full.
const (
	maxNodes = 1 << 20
	maxDepth = 40
)

func resolveAliases(n *yaml.Node, budget *int, depth int) bool {
	if *budget -= 1 + len(n.Value)/64; *budget < 0 || depth == 0 {
		return false
	}
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		if !resolveAliases(n.Content[i], budget, depth-1) {
			return false
		}
	}
	return true
}
