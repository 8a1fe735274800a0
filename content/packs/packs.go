// Package packs holds the packs that come with the program, beside the course.
package packs

import (
	"embed"
	"io/fs"
)

// The packs' names.
const (
	Starter    = "starter"    // what pack new writes
	Onboarding = "onboarding" // a 90-minute workshop
)

//go:embed starter onboarding
var files embed.FS

// Files returns the folder of the pack with a name, if there is one.
func Files(name string) (fs.FS, bool) {
	folder, err := fs.Sub(files, name)
	return folder, err == nil && (name == Starter || name == Onboarding)
}
