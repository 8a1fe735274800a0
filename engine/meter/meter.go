// Package meter counts the work that data structures do and, when asked,
// records the path they took.
//
// A step is one unit of structural work. Structures tick the meter as they go,
// so a cost is never a formula. A nil *Meter is valid and means a look: nothing
// is counted or recorded, and the structure must not change, not even to rehash.
package meter

// Kind is a kind of step.
type Kind uint8

// The kinds of step.
const (
	Bucket  Kind = iota // a hash bucket visited
	Compare             // an entry compared
	Walk                // an entry walked over
	Link                // a link followed between nodes
	Write               // an element written
	Free                // an element freed
	Return              // an element returned
	Bytes               // BytesPerStep bytes copied or scanned
	Script              // a batch of script instructions
	Kinds               // the number of kinds
)

// BytesPerStep is how many bytes copied or scanned make one step.
const BytesPerStep = 64

func (k Kind) String() string {
	return [...]string{"bucket", "compare", "walk", "link", "write", "free", "return", "bytes", "script"}[k]
}

// Steps is a count of steps by kind.
type Steps [Kinds]int64

// Total is the number of steps of every kind.
func (s *Steps) Total() int64 {
	var total int64
	for _, n := range s {
		total += n
	}
	return total
}

// Plus returns the sum of two counts.
func (s Steps) Plus(other Steps) Steps {
	for k, n := range other {
		s[k] += n
	}
	return s
}

// Minus returns the steps taken since an earlier reading.
func (s Steps) Minus(earlier Steps) Steps {
	for k, n := range earlier {
		s[k] -= n
	}
	return s
}

// Meter adds to a count and, if it has one, to a trace.
type Meter struct {
	steps *Steps
	trace *Trace
	key   string
	in    Place
}

// New returns a meter that adds to steps. The trace may be nil.
func New(steps *Steps, trace *Trace) *Meter { return &Meter{steps: steps, trace: trace} }

// For returns a meter on the same count whose events name this place and key.
func (m *Meter) For(in Place, key string) *Meter {
	if !m.Tracing() {
		return m
	}
	return &Meter{steps: m.steps, trace: m.trace, key: key, in: in}
}

// Untraced returns a meter on the same count that records nothing, for bulk work.
func (m *Meter) Untraced() *Meter {
	if !m.Tracing() {
		return m
	}
	return &Meter{steps: m.steps}
}

// Add counts n steps.
func (m *Meter) Add(k Kind, n int) {
	if m != nil {
		m.steps[k] += int64(n)
	}
}

// AddBytes counts the copying or scanning of n bytes.
func (m *Meter) AddBytes(n int) { m.Add(Bytes, n/BytesPerStep) }

// Tracing reports whether events are wanted. Ask before building one.
func (m *Meter) Tracing() bool { return m != nil && m.trace != nil }
