package scene

import (
	"kvtutor/content/text"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/meter"
)

// sentence tells one move. Its id is made of the structure and the operation,
// and each template picks the figures that mean something there.
func sentence(m meter.Move) text.Message {
	op := [...]string{
		meter.Visit: "visit", meter.Pass: "pass", meter.Probe: "probe", meter.Descend: "descend", meter.Found: "found",
		meter.Missed: "missed", meter.Insert: "insert", meter.Update: "update", meter.Remove: "remove", meter.Shift: "shift",
		meter.Resize: "resize", meter.Migrate: "migrate", meter.Collect: "collect",
	}[m.Op]
	part, variant := tense(m)
	return counted("move."+part+"_"+op+variant, m.Count,
		"text", quoted(m.Text), "id", m.Text, "at", text.Number(m.At), "to", text.Number(m.To),
		"held", m.Level, "level", m.Level+1, "nth", text.Number(m.To+1))
}

// tense names the part that a move was made in, and the variant of its sentence.
func tense(m meter.Move) (part, variant string) {
	when := func(holds bool, name string) {
		if holds && variant == "" {
			variant = "_" + name
		}
	}
	switch m.Structure {
	case meter.Dict:
		part = "table"
		when((m.Op == meter.Visit || m.Op == meter.Collect) && m.Count == 0, "empty")
		when(m.Op == meter.Visit && m.Level == 1, "new")
		when(m.Op == meter.Found && m.To == 0, "first")
		when(m.Op == meter.Resize && m.To < m.At, "down")
	case meter.Listpack:
		part = "listpack"
		when(m.Op == meter.Pass && m.To < m.At, "back")
		when(m.Op == meter.Shift && m.To < m.At, "back")
	case meter.Quicklist:
		part = "quicklist"
		when(m.Op == meter.Pass && m.To < m.At, "back")
	case meter.Intset:
		part = "intset"
		when(m.Op == meter.Shift && m.To < m.At, "back")
	case meter.Skiplist:
		part = "skiplist"
	case meter.String:
		part = "string"
	case meter.Stream:
		part = [...]string{stream.OnIndex: "index", stream.OnNode: "node", stream.OnEntry: "entry", stream.OnPending: "pending"}[m.Level]
	case meter.HyperLogLog:
		part = "sketch"
	}
	return part, variant
}

// summary is the sentence of the latest move of the first of these kinds that was made.
func summary(moves []meter.Move, ops ...meter.Op) []text.Message {
	for _, op := range ops {
		if m, ok := lastMove(moves, op); ok {
			return []text.Message{sentence(m)}
		}
	}
	return nil
}
