package value

import (
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/meter"
)

// Push adds elements at one end, one after another.
func (l *List) Push(end End, elements ...string) {
	l.admit(elements...)
	if l.env.Meter.Tracing() {
		for i, element := range elements {
			index := 0
			if end == Tail {
				index = l.Len() + i
			}
			l.mark(meter.Added, index, element)
		}
	}
	l.chain.Push(l.env.Meter, end, elements...)
}

// Pop removes up to n elements from one end and hands them out, outermost first.
func (l *List) Pop(end End, n int) []string {
	elements := make([]string, min(n, l.Len()))
	if len(elements) > 0 {
		l.take(end, elements)
		l.shrink()
	}
	return elements
}

// Move pops an element of a list that is not empty and pushes it onto another,
// or onto the same one.
func (l *List) Move(from End, target *List, to End) string {
	var element [1]string
	l.take(from, element[:])
	target.Push(to, element[0])
	l.shrink()
	return element[0]
}

// take fills elements from one end, and removes them with one shift a node.
func (l *List) take(end End, elements []string) {
	m := l.env.Meter
	first := l.chain.Edge(m, end)
	if len(elements) == 1 {
		elements[0] = l.handOut(meter.Removed, first.Index(), l.chain.Get(first))
		l.chain.Delete(m, first, 1)
		return
	}
	taken := 0
	for p, e := range l.chain.Walk(m, first, end) {
		if end == Tail {
			first = p
		}
		elements[taken] = l.handOut(meter.Removed, first.Index(), e)
		if taken++; taken == len(elements) {
			break
		}
	}
	l.chain.Delete(m, first, taken)
}

// Set overwrites the element at an index, if the list reaches that far.
func (l *List) Set(index int64, element string) bool {
	// Redis makes room before it looks, so even a miss can change the encoding.
	l.admit(element)
	p, found := l.seek(index)
	if !found {
		return false
	}
	if m := l.env.Meter; m.Tracing() {
		m.Mark(meter.Mark{Effect: meter.Changed, At: p.Index(), Text: element, Was: l.chain.Get(p).View()})
	}
	l.chain.Replace(l.env.Meter, p, element)
	l.shrink()
	return true
}

// Insert adds an element on one side of the first that equals pivot, if there is one.
func (l *List) Insert(pivot string, side End, element string) bool {
	l.admit(element)
	for p := range l.chain.Matches(l.env.Meter, listpack.Text(pivot), Head, l.Len()) {
		index := p.Index()
		l.mark(meter.Read, index, pivot)
		if side == Tail {
			index++
		}
		l.mark(meter.Added, index, element)
		l.chain.Insert(l.env.Meter, p, side, element)
		return true
	}
	return false
}

// Remove deletes up to limit elements equal to this one, starting from one end,
// and says how many.
func (l *List) Remove(element string, from End, limit int) int {
	n := l.chain.Remove(l.env.Meter, listpack.Text(element), from, limit, func(index int) {
		l.mark(meter.Removed, index, element)
	})
	if n > 0 {
		l.shrink()
	}
	return n
}

// Trim keeps only the elements from one index to another, both included.
func (l *List) Trim(first, last int64) {
	start, n := l.Span(first, last)
	l.cut(0, start)
	l.cut(n, l.Len()-n)
	l.shrink()
}

// cut removes n elements from an index on.
func (l *List) cut(start, n int) {
	if n == 0 {
		return
	}
	m := l.env.Meter
	first := l.chain.Seek(m, start)
	if m.Tracing() {
		// Whole nodes go unread, so reading them for the marks is a look.
		for p, e := range l.chain.Walk(nil, first, Head) {
			if p.Index() == start+n || !m.TakesMark() {
				break
			}
			l.mark(meter.Removed, start, e.View())
		}
	}
	l.chain.Delete(m, first, n)
}

// PackList writes into scratch the list that pushing these elements would make,
// and reports false if that list would not be a listpack.
func PackList(env *Env, scratch *listpack.Listpack, elements []string) bool {
	list := List{env: env}
	if len(elements) == 0 || !list.holds(elements) {
		return false
	}
	scratch.Reset()
	scratch.AppendEach(nil, elements)
	return true
}
