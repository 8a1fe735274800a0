package scene

import (
	"iter"
	"slices"

	"kvtutor/content/text"
	"kvtutor/engine/meter"
	"kvtutor/engine/value"
)

// Hash is a hash. Its positions mean nothing to Redis.
type Hash struct{ Row[Field] }

// Field is the value of a hash's field.
type Field struct {
	Value string
	Was   string // before it changed
	TTL   TTL
}

// Set is a set. Its positions mean nothing to Redis.
type Set struct{ Row[struct{}] }

// unordered lists a collection as it is stored. In a large one, where the place
// of an element is not known without a search, what was touched comes first.
func unordered[E, T any](s *subject, all iter.Seq[E], name func(E) string, find func(string) (E, bool), detail func(E, outcome) T) Row[T] {
	outcomes, length := s.outcomes(), s.value.Len()
	cell := func(at int, e E) Cell[T] {
		c := Cell[T]{At: at, Text: clip(name(e))}
		o := outcomes[c.Text]
		c.Effect, c.Detail = min(o.effect, Added), detail(e, o)
		return c
	}
	row, first := Row[T]{Len: length}, map[string]bool{}
	if length > 2*reach {
		for _, mark := range s.leading() {
			if e, ok := find(mark.Text); ok && !first[mark.Text] {
				row.Cells, first[mark.Text] = append(row.Cells, cell(len(row.Cells), e)), true
			}
		}
		row.Focus = s.focus(0, length)
	}
	at, from := len(row.Cells), min(row.Focus-reach, length-2*reach)
	for e := range all {
		if first[name(e)] {
			continue
		}
		if at >= from {
			row.Cells = append(row.Cells, cell(at, e))
		}
		if at++; at > max(from, 0)+2*reach {
			break
		}
	}
	if length <= 2*reach {
		row.Focus = s.focus(firstTouched(s, row), length)
	}
	return row
}

func firstTouched[T any](s *subject, row Row[T]) int {
	marks := s.leading()
	if len(marks) == 0 {
		return 0
	}
	if i := slices.IndexFunc(row.Cells, func(c Cell[T]) bool { return c.Text == marks[0].Text }); i >= 0 {
		return i
	}
	return marks[0].At
}

// buryUnordered shows the elements that have left, near where they were.
func buryUnordered[T any](s *subject, row *Row[T], detail func(meter.Mark) T) {
	outcomes := s.outcomes()
	for _, mark := range s.leading() {
		if outcomes[mark.Text].effect == Removed && mark.Effect == meter.Removed {
			if row.Len > 2*reach {
				mark.At = 0
			}
			row.bury(Cell[T]{At: mark.At, Text: mark.Text, Detail: detail(mark)})
		}
	}
}

func hashPicture(s *subject, hash *value.Hash) Hash {
	row := unordered(s, hash.Oldest(), func(f value.Field) string { return f.Name }, hash.Lookup, func(f value.Field, o outcome) Field {
		return Field{Value: clip(f.Value), Was: o.Was, TTL: s.timers.ttl(clip(f.Name), f.Deadline)}
	})
	buryUnordered(s, &row, func(mark meter.Mark) Field { return Field{Value: mark.Value} })
	return Hash{row}
}

func setPicture(s *subject, set *value.Set) Set {
	row := unordered(s, set.Oldest(), func(member string) string { return member },
		func(member string) (string, bool) { return member, set.Has(member) },
		func(string, outcome) struct{} { return struct{}{} })
	buryUnordered(s, &row, func(meter.Mark) struct{} { return struct{}{} })
	return Set{row}
}

func (p Hash) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[Field]) text.Message {
		id := "describe.field"
		if c.Detail.TTL.IsSet() {
			id = "describe.field_with_ttl"
		}
		return text.M(id, "text", quoted(c.Text), "value", quoted(c.Detail.Value), "ttl", Duration(c.Detail.TTL.Left))
	})
}

func (p Set) describe() []text.Message {
	return describeRow(p.Row, func(c Cell[struct{}]) text.Message { return text.M("describe.member", "text", quoted(c.Text)) })
}
