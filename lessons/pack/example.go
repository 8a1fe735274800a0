package pack

import (
	"iter"
	"strings"
)

// fence follows Markdown's fenced code blocks, line by line.
type fence struct {
	marks, info string
	at          int
}

func (f *fence) open() bool { return f.marks != "" }

// read takes the next line, and reports whether it belongs to a block, the fences included.
func (f *fence) read(l string, at int) bool {
	l = strings.TrimSpace(l)
	if f.open() {
		if strings.HasPrefix(l, f.marks) && strings.Trim(l, f.marks[:1]) == "" {
			*f = fence{}
		}
		return true
	}
	if strings.HasPrefix(l, "```") || strings.HasPrefix(l, "~~~") {
		if info := strings.TrimLeft(l, l[:1]); !strings.Contains(info, "`") {
			*f = fence{marks: l[:len(l)-len(info)], info: info, at: at}
		}
	}
	return f.open()
}

// Example is a command printed in a lesson's text, with the reply printed under it.
type Example struct {
	Typed string
	At    int
	// Reply is empty where none is printed. A last line of "…" stands for any further lines.
	Reply []string
	// After is true if it is to run after the step's script or model answer, not just after its set-up.
	After bool
}

// Examples finds the lines that start with "> " in the passage's code blocks.
func (p Passage) Examples() (examples []Example) {
	var fence fence
	indent, answering := "", false
	for i, l := range strings.Split(p.Markdown, "\n") {
		wasOpen := fence.open()
		if fence.read(l, p.At+i); !wasOpen || !fence.open() {
			indent, answering = l[:len(l)-len(strings.TrimLeft(l, " "))], false
			continue
		}
		l = strings.TrimRight(strings.TrimPrefix(l, indent), " ")
		if typed, ok := strings.CutPrefix(l, "> "); ok {
			examples = append(examples, Example{Typed: typed, At: p.At + i, After: strings.HasSuffix(fence.info, " after")})
			answering = true
		} else if answering && l != "" {
			last := &examples[len(examples)-1]
			last.Reply = append(last.Reply, l)
		}
	}
	return examples
}

// Prose yields the passage's lines outside code blocks, each with its number in the file.
func (p Passage) Prose() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var fence fence
		for i, l := range strings.Split(p.Markdown, "\n") {
			if !fence.read(l, p.At+i) && !yield(p.At+i, l) {
				return
			}
		}
	}
}
