// Package view draws a scene into a rectangle. Its functions are pure: the same
// scene, options and size give the same cells.
//
// Each picture is one method of pen, listed in anyPicture, that fits itself to any
// size. Most are a strip, which is boxes side by side, or a listing, which is a
// line for each cell. Both leave it to folding to pick the cells that fit.
//
// To see a picture, add its commands to a script in testdata and run
//
//	go test ./tui/view -update -gallery DIR
package view

import (
	"slices"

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

// roomy is the height from which parts are set apart by empty rows.
const roomy = 12

// Title says what Draw shows, for the pane's border.
func Title(s *scene.Scene, o Options) canvas.Line {
	if s == nil {
		return nil
	}
	p, panels := pen{words: o.Words}, s.Data
	switch o.Mode {
	case XRay:
		panels = s.XRay
	case Replay:
		panels = []scene.Panel{s.Frame(o.Frame)}
	case Keys:
		panels = nil
	}
	if len(panels) == 0 || panels[0].Key == nil && panels[0].Title.IsZero() && o.Mode == Data {
		return p.keysHeading(s.Keys)
	}
	return p.heading(panels[0], o.Mode)
}

// Draw fills the inside of the data pane: the pictures, and the key list in as
// much room as they leave. A nil scene draws nothing.
func Draw(c canvas.Canvas, s *scene.Scene, o Options) {
	if s == nil || c.Width() == 0 || c.Height() == 0 {
		return
	}
	p := pen{words: o.Words, cursor: s.Scroll != 0}
	switch {
	case o.Mode == Replay:
		p.replay(c, s, o.Frame)
	case o.Mode == Keys:
		p.keyBrowser(c, s.Keys, o.Row)
	case o.Mode == XRay:
		p.withKeys(c, s.XRay, s.Keys, XRay)
	case len(s.Data) == 0:
		p.keys(c, s.Keys, nil)
	default:
		p.withKeys(c, s.Data, s.Keys, Data)
	}
}

// withKeys draws panels from the top, and the key list against the bottom.
func (p pen) withKeys(c canvas.Canvas, panels []scene.Panel, keys scene.KeyList, mode Mode) {
	const sideBySide, keysWidth = 120, 46
	height, kept := c.Height(), 0
	switch {
	case len(keys.Rows) == 0 && keys.Search == "":
		p.panels(c, panels, mode)
		return
	case c.Width() >= sideBySide && height >= roomy:
		left, right := c.CutLeft(c.Width() - keysWidth)
		p.panels(left.Sub(0, 0, left.Width()-2, height), panels, mode)
		right.VLine(0, 0, height, theme.Faint, theme.Vertical)
		p.keys(right.Sub(2, 0, keysWidth-2, height), keys, p.keysHeading(keys))
		return
	case mode == Data && height >= roomy:
		kept = min(len(keys.Rows)+2, height/3)
	case needsEveryRow(panels, height):
	case mode == Data && height >= 4 || height >= 8:
		kept = 1
	}
	left := height - p.panels(c.Sub(0, 0, c.Width(), height-kept), panels, mode)
	if left > 1 {
		left--
	}
	list, draw := canvas.New(c.Width(), left), p.keys
	if height < roomy-3 {
		draw = p.keyLine
	}
	if left > 0 {
		c.Draw(0, height-draw(list, keys, p.keysHeading(keys)), list)
	}
}

// needsEveryRow reports whether the key list would push a set out of an overlap, which names its keys anyway.
func needsEveryRow(panels []scene.Panel, height int) bool {
	return slices.ContainsFunc(panels, func(panel scene.Panel) bool {
		overlap, ok := panel.Picture.(scene.Overlap)
		return ok && len(overlap.Sets)+2 >= height
	})
}

// replay draws one frame: its sentence, its picture and, with room, the sentences around it.
func (p pen) replay(c canvas.Canvas, s *scene.Scene, frame int) {
	p.cursor = false
	if s.Frames() == 0 {
		c.Paragraph(0, p.said(theme.Muted, s.Sentence(0)))
		return
	}
	frame = min(max(frame, 0), s.Frames()-1)
	counter := func(style theme.Style, i int) canvas.Line {
		total := text.Number(s.Frames())
		return canvas.Styled(style, canvas.PadLeft(text.Number(i+1), len(total))+"/"+total+"  ")
	}
	lines := p.said(theme.Title, s.Sentence(frame)).Hang(counter(theme.Accent, frame), c.Width())
	rows, script := min(len(lines), max(c.Height()-3, 1)), 0
	if c.Height() > 6 {
		rows = max(rows, 2) // so that the picture stays still
	}
	if c.Height() >= 18 {
		script = min(s.Frames(), 5)
	}
	top, rest := c.CutTop(rows)
	top.Lines(0, 0, lines)
	picture, rest := rest.CutTop(rest.Height() - script - min(script, 1))
	p.picture(picture, s.Frame(frame).Picture)
	first := max(min(frame-script/2, s.Frames()-script), 0)
	for i := first; i < first+script; i++ {
		style, pointer := theme.Muted, " "
		if i == frame {
			style, pointer = theme.Accent, theme.Pointer
		}
		rest.Line(0, 1+i-first, canvas.Styled(style, pointer).Then(counter(style, i)).Then(p.said(style, s.Sentence(i))))
	}
}
