// Package actor holds what acts in a step beside the learner: an application's
// traffic, rival clients, and a database that can roll back. The set is closed,
// and a lesson file only gives it parameters.
//
// Actors are deterministic. The same seed, lines and clock advances lead to the
// same commands, however the advances are cut up, so a transcript holds nothing of them.
package actor

import (
	"kvtutor/content/text"
	"kvtutor/lessons/line"
)

// Cast is a step's actors. The zero Cast has none.
type Cast struct {
	Traffic []Traffic
	Rivals  []Rival
	// Rows are what the database starts with, or nil for no database.
	Rows map[string]string
}

// Traffic is one part of an application, which sends a request again and again.
type Traffic struct {
	Name      string
	PerSecond int
	// Burst is how many like requests arrive together. One is sent, and the server is modelled as busy for all.
	Burst int
	// Keys is how many numbers {key} is drawn from. The top fifth of them gets Share percent of the draws.
	Keys, Share int
	Send        [][]string
	// Needs is a look whose reply's items the request's reply must hold. Leaves is one
	// that must find something after the request. With either, Send can be replaced.
	Needs, Leaves []string
}

// Rival is a client that sends its lines right after each of the learner's first Times lines that use a key.
type Rival struct {
	Name, Key string
	Times     int
	Send      []line.Line
}

func say(id string, namesAndValues ...any) text.Message {
	return text.M("actor."+id, namesAndValues...)
}
