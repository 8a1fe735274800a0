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
	id, gain := "xray.converted", "xray.converted_to_"+c.To
	if c.From == "intset" && c.To == "hashtable" {
		gain = "xray.converted_from_intset"
	}
	switch {
	case c.From == "intset" && c.Setting == "":
		id = "xray.converted_word"
	case c.From == "intset" && c.Setting != "set-max-intset-entries":
		id = "xray.converted_word_at"
	case c.To == "raw":
		id = "xray.converted_edit"
	case c.To == "listpackex":
		id = "xray.converted_ttl"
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
		caption: []text.Message{say(id), say(gain)},
		after:   func(int) Picture { return c },
	}
}

func (c Conversion) describe() []text.Message {
	return []text.Message{text.M("describe.conversion", "before", text.Bytes(c.MemoryBefore), "after", text.Bytes(c.MemoryAfter))}
}
