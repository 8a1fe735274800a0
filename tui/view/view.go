// Package view draws a scene into a rectangle. Its functions are pure: the same
// scene, options and size give the same cells.
package view

import (
	"kvtutor/content/text"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// Mode is a way of looking at a scene.
type Mode uint8

// The modes.
const (
	Data Mode = iota
	XRay
	Replay // one frame of the last command's trace
	Keys   // the key list alone
)

// Options says how to draw a scene.
type Options struct {
	Words *text.Catalog
	Mode  Mode
	// Frame is the frame to draw in Replay, from 0 to Scene.Frames() - 1.
	Frame int
	// Row is the chosen row of Scene.Keys.Rows in Keys.
	Row int
}

// Title says what Draw shows, for the pane's border.
func Title(s *scene.Scene, o Options) canvas.Line {
	if s == nil || len(s.Data) == 0 {
		return nil
	}
	return canvas.Styled(theme.Title, o.Words.Say(s.Data[0].Title))
}

// Draw fills the inside of the data pane: the pictures, and the key list in as
// much room as they leave. A nil scene draws nothing.
func Draw(c canvas.Canvas, s *scene.Scene, o Options) {
	if s == nil {
		return
	}
	y := 0
	for _, m := range scene.Describe(s.Data...) {
		y = c.Paragraph(y, canvas.Styled(theme.Plain, o.Words.Say(m)))
	}
}
