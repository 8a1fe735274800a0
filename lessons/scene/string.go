package scene

import (
	"strconv"

	"kvtutor/content/text"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// Stretch is some of a string's bytes.
type Stretch struct {
	Len   int // of the whole string
	From  int // the offset of Bytes
	Bytes string
	Focus int // the offset to keep in view
}

// Start is the offset of the held character that is nearest to an offset.
func (s Stretch) Start(offset int) int {
	return s.From + runeStart(s.Bytes, min(max(offset-s.From, 0), len(s.Bytes)))
}

// Span is a run of bytes or bits that a command touched, without To.
type Span struct {
	From, To int
	Effect   Effect
}

// Text is a string.
type Text struct {
	Stretch
	Effect Effect
	// Spans is empty unless the command picked out a part.
	Spans []Span
	// Was is the value that the last command replaced, if Replaced.
	Was      string
	Replaced bool
}

// Bits is a string as a bitmap. Its spans count bits.
type Bits struct {
	Stretch
	Spans []Span
}

// Storage is the X-ray of a string.
type Storage struct {
	Key      string
	Encoding value.Encoding
	Start    string // its first bytes
	Len      int
	Room     int // how long it can get without moving
	Walk     Walk
}

// How many bytes are held on each side of the focus, and how many one scroll moves.
const (
	stringReach = 1024
	textLine    = 64
	bitsLine    = 4
)

func stretch(s *subject, data []byte, touched, line int) Stretch {
	focus := within(s.focus(touched/line, (len(data)+line-1)/line)*line+touched%line, len(data))
	from := max(focus-stringReach, 0)
	if line == textLine {
		from = runeStart(data, from)
	}
	return Stretch{Len: len(data), From: from, Bytes: string(data[from:min(focus+stringReach, len(data))]), Focus: focus}
}

func stringPanel(s *subject, data []byte, asBits bool) Panel {
	if registers, _, ok := openSketch(data); ok && !asBits {
		return estimatePanel(s, registers)
	}
	if asBits {
		return Panel{Key: s.key, Title: text.M("scene.bits_title"), Picture: bitsPicture(s, data), Caption: []text.Message{text.M("scene.bits")}}
	}
	return Panel{Key: s.key, Picture: textPicture(s, data)}
}

func textPicture(s *subject, data []byte) Text {
	var p Text
	touched := 0
	for _, mark := range s.marks[max(len(s.marks)-reach, 0):] {
		touched, p.Effect = mark.At, max(p.Effect, effectOf(mark))
		whole := mark.At == 0 && len(mark.Value) >= min(len(data), meter.MaxText)
		switch {
		case whole && mark.Effect == meter.Changed && !p.Replaced:
			p.Spans, p.Was, p.Replaced = nil, mark.Was, true
		case whole:
			p.Spans = nil
		case len(mark.Value) < meter.MaxText: // else the mark does not say where it ends
			p.Spans = append(p.Spans, Span{mark.At, mark.At + len(mark.Value), effectOf(mark)})
		}
	}
	p.Stretch = stretch(s, data, touched, textLine)
	return p
}

func bitsPicture(s *subject, data []byte) Bits {
	var p Bits
	for _, m := range s.movesIn(meter.String) {
		if m.Op == meter.Pass || m.Op == meter.Collect {
			p.Spans = append(p.Spans, Span{8 * m.At, 8*m.To + 8, Passed})
		}
	}
	for _, mark := range s.marks {
		if width, ok := fieldWidth(mark); ok {
			p.Spans = append(p.Spans, Span{mark.At, mark.At + width, effectOf(mark)})
		}
	}
	p.Spans = p.Spans[max(len(p.Spans)-reach, 0):]
	touched := 0
	if len(p.Spans) > 0 {
		touched = p.Spans[len(p.Spans)-1].From / 8
	}
	p.Stretch = stretch(s, data, touched, bitsLine)
	return p
}

// fieldWidth reads the type, such as "u8", in a bitmap's mark.
func fieldWidth(mark meter.Mark) (int, bool) {
	if mark.Text == "" || mark.At < 0 {
		return 0, false
	}
	width, err := strconv.Atoi(mark.Text[1:])
	return width, err == nil
}

func storageTrack(s *subject, str *value.String) *track {
	moves := s.movesIn(meter.String)
	data := str.Bytes()
	stored := Storage{
		Key: clip(s.key.Name), Encoding: str.Encoding(), Len: len(data), Room: str.Room(),
		Start: string(data[:min(len(data), meter.MaxText)]),
	}
	return &track{
		key: s.key, owns: in(meter.String), moves: len(moves),
		caption: append(summary(moves, meter.Resize, meter.Pass, meter.Collect), text.M("xray.string_"+str.Encoding().String())),
		after: func(n int) Picture {
			p := stored
			if m, ok := lastMove(moves[:n], meter.Pass, meter.Collect); ok {
				p.Walk = Walk{m.At, m.To, true}
			}
			return p
		},
	}
}

func (p Text) describe() []text.Message {
	const most = 200
	said := text.M("describe.text", "text", inQuotes(p.Bytes, most))
	if p.Len > most {
		said = text.M("describe.text_from", "at", text.Number(p.Focus), "text", inQuotes(p.Bytes[runeStart(p.Bytes, p.Focus-p.From):], most))
	}
	if p.Replaced {
		return []text.Message{p.Effect.telling(said), text.M("describe.was", "text", quoted(p.Was))}
	}
	return []text.Message{p.Effect.telling(said)}
}

func (p Bits) describe() []text.Message {
	var said []text.Message
	for at := p.Focus; at < min(p.Focus+bitsLine, p.From+len(p.Bytes)); at++ {
		digits := strconv.FormatUint(uint64(p.Bytes[at-p.From])|1<<8, 2)[1:]
		said = append(said, text.M("describe.bits", "from", text.Number(8*at), "to", text.Number(8*at+7), "bits", digits))
	}
	return said
}

func (p Storage) describe() []text.Message {
	if p.Encoding != value.EncRaw {
		return nil
	}
	return []text.Message{text.M("describe.room", "used", text.Number(p.Len), "room", text.Number(p.Room))}
}
