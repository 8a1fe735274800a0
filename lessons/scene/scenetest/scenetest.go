// Package scenetest plays lines on an engine and builds their scenes, for tests.
package scenetest

import (
	"strconv"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
	"kvtutor/lessons/blank"
	"kvtutor/lessons/scene"
)

// Failer is the part of testing.TB that property tests have too.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Stage is an engine with someone typing at it.
type Stage struct {
	Engine  *engine.Engine
	Request scene.Request
	builder scene.Builder
	t       Failer
}

// New returns an empty stage.
func New(t Failer) *Stage {
	s := &Stage{Engine: engine.New(engine.Options{Seed: 1}), t: t}
	s.Request.Client = s.Engine.Connect().ID
	return s
}

// Do runs a command and returns its scene.
func (s *Stage) Do(args ...string) *scene.Scene {
	result := s.Engine.Client(s.Request.Client).Do(args...)
	s.Request.Last, s.Request.HasKey, s.Request.Scroll = &result, false, 0
	return s.Scene()
}

// Scene builds the scene as things stand.
func (s *Stage) Scene() *scene.Scene { return s.builder.Build(s.Engine, s.Request) }

// Play runs lines and returns the last one's scene. Besides commands it takes
// ":fill TYPE [KEY] N", ":repeat N COMMAND ARG..." with {i} in it,
// ":client N", ":wait TIME", ":data KEY", ":scroll N" and ":keys TEXT".
func (s *Stage) Play(lines ...string) (last *scene.Scene) {
	s.t.Helper()
	for _, line := range lines {
		args, err := resp.Split(line)
		if err == nil && args[0][0] != ':' {
			last = s.Do(args...)
			continue
		}
		if err == nil {
			err = s.direct(args)
		}
		if err != nil {
			s.t.Fatalf("%s: %v", line, err)
		}
		last = s.Scene()
	}
	return last
}

func (s *Stage) direct(args []string) error {
	arg := args[len(args)-1]
	n, notNumber := strconv.Atoi(arg)
	switch args[0] {
	case ":data":
		s.Request.Key, s.Request.HasKey = arg, true
	case ":keys":
		s.Request.Search = arg
	case ":repeat":
		return s.repeat(args[1], args[2:])
	case ":wait":
		d, err := time.ParseDuration(arg)
		s.Engine.Advance(d)
		return err
	case ":scroll":
		s.Request.Scroll = n
		return notNumber
	case ":client":
		for s.Request.Client = int64(n); s.Engine.Client(int64(n)) == nil && notNumber == nil; {
			s.Engine.Connect()
		}
		return notNumber
	case ":fill":
		s.Request.Last = nil
		for t := value.TypeList; t <= value.TypeStream; t++ {
			if t.String() == args[1] {
				return s.Engine.Fill(0, t, args[2], n, nil)
			}
		}
		return s.Engine.FillKeys(0, n, nil)
	default:
		return resp.Error("no such line")
	}
	return nil
}

func (s *Stage) repeat(count string, words []string) error {
	n, err := strconv.Atoi(count)
	forms := make([]blank.Form, len(words))
	for at, word := range words {
		forms[at] = blank.Parse(word)
	}
	client := s.Engine.Client(s.Request.Client)
	for i := range n {
		args := make([]string, len(forms))
		for at, form := range forms {
			args[at] = form.Fill(func(name string, _ int64) (string, bool) { return strconv.Itoa(i), name == "i" })
		}
		if reply := client.Run(args); reply.IsError() {
			return resp.Error(reply.Str)
		}
		client.Inbox()
	}
	s.Request.Last = nil
	return err
}
