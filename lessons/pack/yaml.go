package pack

import (
	"errors"
	"io"
	"io/fs"
	"regexp"
	"sort"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// load returns the top node of the decoder's YAML file, or nil.
func (d *decoder) load(files fs.FS) *yaml.Node {
	lines, ok := d.read(files)
	if !ok {
		return nil
	}
	documents, err := parse(lines)
	budget := maxNodes
	switch {
	case err != nil:
		d.failSyntax(lines, err)
	case len(documents) == 0:
		return &yaml.Node{Kind: yaml.MappingNode, Line: 1}
	case len(documents) > 1:
		d.fail(documents[1], "second_document")
	case !resolveAliases(documents[0].Content[0], &budget, maxDepth):
		d.failAt(1, "too_nested")
	default:
		return documents[0].Content[0]
	}
	return nil
}

// parse returns the documents that hold anything.
func parse(lines []string) (documents []*yaml.Node, err error) {
	stream := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n") + "\n"))
	for len(documents) < 2 {
		document := new(yaml.Node)
		if err := stream.Decode(document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && document.Content[0].Tag != "!!null" {
			documents = append(documents, document)
		}
	}
	return documents, nil
}

// failSyntax places a syntax error. The parser names the line where the enclosing
// block began, which can be far above, so this finds the first line that brings the error about.
func (d *decoder) failSyntax(lines []string, err error) {
	at := sort.Search(len(lines)-1, func(i int) bool {
		_, early := parse(lines[:i+1])
		return early != nil && early.Error() == err.Error()
	})
	// After a space that is none, a key reads as text, and the parser may only stumble on the next line.
	for _, i := range []int{at, max(at-1, 0)} {
		key, _, _ := strings.Cut(lines[i], ": ")
		switch indent := key[:len(key)-len(strings.TrimLeft(key, " \t-"))]; {
		case strings.Contains(indent, "\t"):
			d.failAt(i+1, "yaml_tab")
			return
		case strings.ContainsFunc(key, func(r rune) bool { return r != ' ' && unicode.Is(unicode.Zs, r) }):
			d.failAt(i+1, "yaml_space")
			return
		case strings.HasPrefix(key, "```"):
			d.failAt(i+1, "yaml_fence")
			return
		}
	}
	d.failAt(at+1, "yaml", "error", regexp.MustCompile(`^(yaml: )?(line \d+: )?`).ReplaceAllString(err.Error(), ""))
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
