// Package course holds the built-in pack of lessons.
package course

import (
	"embed"
	"io/fs"
)

//go:embed pack.yaml */*.yaml */*.md
var files embed.FS

// Files returns the pack's folder.
func Files() fs.FS { return files }
