package script

import (
	"slices"
	"strings"

	"kvtutor/engine/resp"
)

// Flags are what a script or a function declares about itself.
type Flags uint8

// The flags that matter on a single server. The others are only reported.
const (
	NoWrites Flags = 1 << iota
	AllowOOM
)

func flagNames() []string {
	return []string{"no-writes", "allow-oom", "allow-stale", "no-cluster", "allow-cross-slot-keys"}
}

// add sets the flag of that name, if there is one.
func (f *Flags) add(name string) bool {
	i := slices.Index(flagNames(), name)
	if i >= 0 {
		*f |= 1 << i
	}
	return i >= 0
}

// Names spells the flags.
func (f Flags) Names() (names []string) {
	for i, name := range flagNames() {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// splitShebang returns the words of the first line, and the rest from its
// newline on, so that lines keep their numbers.
func splitShebang(source string, unended, unreadable resp.Error) (words []string, body string, err error) {
	end := strings.IndexByte(source, '\n')
	if end < 0 {
		return nil, "", unended
	}
	if words, err = resp.Split(source[:end]); err != nil {
		return nil, "", unreadable
	}
	return words, source[end:], nil
}

func readScriptShebang(source string) (flags Flags, body string, err error) {
	words, body, err := splitShebang(source, "ERR Invalid script shebang", "ERR Invalid engine in script shebang")
	if err != nil {
		return 0, "", err
	}
	if words[0] != "#!lua" {
		return 0, "", resp.Error("ERR Unexpected engine in script shebang: " + words[0])
	}
	for _, word := range words[1:] {
		list, ok := strings.CutPrefix(word, "flags=")
		if !ok {
			return 0, "", resp.Error("ERR Unknown lua shebang option: " + word)
		}
		for name := range strings.SplitSeq(list, ",") {
			if list != "" && !flags.add(name) {
				return 0, "", resp.Error("ERR Unexpected flag in script shebang: " + name)
			}
		}
	}
	return flags, body, nil
}
