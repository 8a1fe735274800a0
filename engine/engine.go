// Package engine is Redis 8.8 in a Go package. It runs real commands on the
// kinds of data structure that Redis uses, and counts the work that they do.
//
// Make an Engine with New and a Client with its Connect. The client's Do runs a
// command and returns a Result: the reply, the counted steps, the trace and the
// keys touched. Time stands still until Advance, and the same Options and calls
// always give the same Results. Package core documents the methods.
package engine

import "kvtutor/engine/core"

// Version changes whenever the same seed and commands could give other replies
// or step counts, so that a transcript can say what it was recorded on.
const Version = 1

// The types that a user of the engine meets.
type (
	Engine  = core.Engine
	Options = core.Options
	Client  = core.Client
	Result  = core.Result
	Touch   = core.Touch
	KeyInfo = core.KeyInfo
)

// New returns an empty engine with every embedded command.
func New(options Options) *Engine { return core.New(options, dispatch()) }
