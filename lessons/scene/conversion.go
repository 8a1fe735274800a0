package scene

import (
	"kvtutor/content/text"
	"kvtutor/engine/meter"
)

// Conversion is a change of encoding.
type Conversion struct{ meter.Conversion }

func conversionTrack(s *subject) *track {
	c := Conversion{*s.conversion}
	c.Key = ""
	id := "xray.converted"
	switch {
	case c.Setting != "" && c.From == "quicklist":
		id = "xray.converted_back"
	case c.Setting != "":
		id = "xray.converted_at"
	}
	say := func(id string) text.Message {
		return text.M(id, "from", c.From, "to", c.To, "setting", c.Setting, "limit", text.Number(c.Limit),
			"before", text.Bytes(c.MemoryBefore), "after", text.Bytes(c.MemoryAfter))
	}
	return &track{
		key: s.key, title: say("xray.conversion_title"), news: true,
		caption: []text.Message{say(id), say("xray.converted_to_" + c.To)},
		after:   func(int) Picture { return c },
	}
}

func (c Conversion) describe() []text.Message {
	return []text.Message{text.M("describe.conversion", "before", text.Bytes(c.MemoryBefore), "after", text.Bytes(c.MemoryAfter))}
}
