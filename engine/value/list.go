package value

import (
	"iter"

	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/ds/quicklist"
	"kvtutor/engine/meter"
)

// List is a sequence of elements. It is one listpack until it would outgrow a
// node, and then a quicklist. It turns back only when it is down to half a
// node, so that a list at the limit does not change with every push and pop.
//
// An index below zero counts from the tail, where -1 is the last element.
type List struct {
	env   *Env
	chain quicklist.Quicklist
}

// End is one end of a list, or the side of an element that faces that end.
type End = quicklist.End

// The ends, which commands call LEFT and RIGHT.
const (
	Head = quicklist.Head
	Tail = quicklist.Tail
)

// What Redis allocates beside the elements.
const (
	quicklistHeader     = 48
	quicklistNodeHeader = 40
)

const listSetting = "list-max-listpack-size"

// NewList returns an empty list.
func NewList(env *Env) *List { return &List{env: env} }

// NewListOf returns a list that was built whole, as SORT's STORE builds one:
// it is a listpack if it fits one node.
func NewListOf(env *Env, elements []string) *List {
	l := NewList(env)
	l.chain.Chain(l.fill())
	l.Push(Tail, elements...)
	if l.fitsNode(1) {
		l.chain.Unchain()
	}
	return l
}

func unpackList(env *Env, packed string) *List {
	return &List{env: env, chain: quicklist.Bare(listpack.FromString(packed))}
}

// Type implements Value.
func (*List) Type() Type { return TypeList }

// Encoding implements Value.
func (l *List) Encoding() Encoding {
	if l.chain.Chained() {
		return EncQuicklist
	}
	return EncListpack
}

// Bind implements Value.
func (l *List) Bind(env *Env) { l.env = env }

// Len implements Value.
func (l *List) Len() int { return l.chain.Len() }

// Memory implements Value.
func (l *List) Memory() int64 {
	if l.chain.Chained() {
		return quicklistHeader + quicklistNodeHeader*int64(l.chain.Nodes()) + l.chain.Bytes()
	}
	if l.Len() == 0 {
		return listpack.EmptySize
	}
	return int64(l.chain.Node(0).Size())
}

// Clone implements Value.
func (l *List) Clone() Value { return &List{chain: l.chain.Clone()} }

// Packed implements Value.
func (l *List) Packed() []byte {
	if l.chain.Chained() {
		return nil
	}
	return l.Listpack().Bytes()
}

// Listpack is the storage in the listpack encoding, to look at, or else nil.
func (l *List) Listpack() *listpack.Listpack {
	switch {
	case l.chain.Chained():
		return nil
	case l.Len() == 0:
		empty := listpack.New()
		return &empty
	default:
		return &l.chain.Node(0).Entries
	}
}

// Quicklist is the storage in the quicklist encoding, to look at, or else nil.
func (l *List) Quicklist() *quicklist.Quicklist {
	if !l.chain.Chained() {
		return nil
	}
	return &l.chain
}

// Get returns the element at an index, if the list reaches that far.
func (l *List) Get(index int64) (string, bool) {
	p, found := l.seek(index)
	if !found {
		return "", false
	}
	return l.handOut(meter.Read, p.Index(), l.chain.Get(p)), true
}

// Span turns the indexes of a first and a last element into the start and the
// length of the part that the list has.
func (l *List) Span(first, last int64) (start, n int) {
	first, last = max(l.fromHead(first), 0), min(l.fromHead(last), int64(l.Len()-1))
	if first > last {
		return 0, 0
	}
	return int(first), int(last - first + 1)
}

// Range hands out the elements from one index to another, both included. The
// list must not be changed meanwhile.
func (l *List) Range(first, last int64) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, n := l.Span(first, last)
		if n == 0 {
			return
		}
		for p, e := range l.chain.Walk(l.env.Meter, l.chain.Seek(l.env.Meter, start), Head) {
			if n--; !yield(l.handOut(meter.Read, p.Index(), e)) || n == 0 {
				return
			}
		}
	}
}

// All hands out every element, from the head.
func (l *List) All() iter.Seq[string] { return l.Range(0, -1) }

// Positions hands out the indexes of an element among the first limit from one
// end, leaving out the first skip matches.
func (l *List) Positions(element string, from End, limit, skip int) iter.Seq[int] {
	return func(yield func(int) bool) {
		skip := skip
		for p := range l.chain.Matches(l.env.Meter, listpack.Text(element), from, limit) {
			if skip > 0 {
				skip--
				continue
			}
			l.env.Meter.Add(meter.Return, 1)
			if l.mark(meter.Read, p.Index(), element); !yield(p.Index()) {
				return
			}
		}
	}
}

func (l *List) fromHead(index int64) int64 {
	if index < 0 {
		return index + int64(l.Len())
	}
	return index
}

func (l *List) seek(index int64) (quicklist.Pos, bool) {
	if index = l.fromHead(index); index < 0 || index >= int64(l.Len()) {
		return quicklist.Pos{}, false
	}
	return l.chain.Seek(l.env.Meter, int(index)), true
}

func (l *List) fill() quicklist.Fill { return quicklist.Fill(l.env.Thresholds.ListMaxListpackSize) }

// admit changes the encoding if a listpack must not take these elements too.
func (l *List) admit(elements ...string) {
	if !l.chain.Chained() && !l.holds(elements) {
		before := l.Memory()
		l.chain.Chain(l.fill())
		l.converted(EncListpack, before)
	}
}

func (l *List) holds(elements []string) bool {
	size := int(l.Memory())
	for _, element := range elements {
		size += len(element)
	}
	return l.fill().Holds(size, l.Len()+len(elements))
}

// shrink turns a quicklist that has become small back into a listpack.
func (l *List) shrink() {
	if l.chain.Chained() && l.fitsNode(2) {
		before := l.Memory()
		l.chain.Unchain()
		l.converted(EncQuicklist, before)
	}
}

// fitsNode reports whether the list is one packed node, no more than 1/share full.
func (l *List) fitsNode(share int) bool {
	if l.chain.Nodes() != 1 || l.chain.Node(0).Plain {
		return false
	}
	if l.fill() >= 0 {
		return l.Len()*share <= l.fill().MaxEntries()
	}
	return l.chain.Node(0).Size()*share <= l.fill().MaxBytes()
}

func (l *List) converted(from Encoding, memoryBefore int64) {
	l.env.Meter.Convert(meter.Conversion{
		From: from.String(), To: l.Encoding().String(), Setting: listSetting, Limit: int64(l.fill()),
		MemoryBefore: memoryBefore, MemoryAfter: l.Memory(),
	})
}

func (l *List) handOut(effect meter.Effect, index int, e listpack.Entry) string {
	element := e.String()
	l.env.Meter.AddReturn(len(element))
	l.mark(effect, index, element)
	return element
}

func (l *List) mark(effect meter.Effect, index int, element string) {
	if l.env.Meter.TakesMark() {
		l.env.Meter.Mark(meter.Mark{Effect: effect, At: index, Text: element})
	}
}
