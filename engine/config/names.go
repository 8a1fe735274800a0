package config

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed names.txt
var realNames string

// Real reports whether Redis 8.8.0 has a setting of this lower-case name, so
// that one which is not modelled is never called unknown.
func Real(name string) bool { return slices.Contains(strings.Fields(realNames), name) }
