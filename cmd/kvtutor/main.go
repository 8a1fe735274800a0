// Command kvtutor teaches Redis in the terminal.
package main

import (
	"errors"
	"fmt"
	"os"

	"kvtutor/content/text"
	"kvtutor/lessons/pack"
)

// The exit statuses.
const (
	statusDone      = 0 // or passed
	statusFailed    = 1 // or found something
	statusCannotRun = 2
)

// errFailed ends a command that has already said what failed, or what it found.
var errFailed = errors.New("failed")

func main() { os.Exit(run()) }

func run() int {
	a := newApp()
	defer a.close()
	err := a.root().Execute()
	switch problems := pack.ProblemsOf(err); {
	case err == nil:
		return statusDone
	case errors.Is(err, errFailed):
		return statusFailed
	case problems != nil:
		fmt.Fprintln(os.Stderr, problems.Say(a.words))
	default:
		fmt.Fprintln(os.Stderr, "kvtutor:", a.words.Say(text.Of(err)))
	}
	return statusCannotRun
}
