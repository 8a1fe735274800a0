package value

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"kvtutor/engine/meter"
)

// tracedEnv is an Env whose trace the test can read and clear.
func tracedEnv() (*Env, *meter.Trace) {
	env, trace := seededEnv(), new(meter.Trace)
	env.Meter = meter.New(new(meter.Steps), trace)
	return env, trace
}

// replayMarks applies a trace's marks to a copy of a list, as a picture would.
func replayMarks(t *testing.T, list []string, marks []meter.Mark) []string {
	t.Helper()
	for _, mark := range marks {
		switch mark.Effect {
		case meter.Added:
			list = slices.Insert(list, mark.At, mark.Text)
		case meter.Changed:
			list[mark.At] = mark.Text
		default:
			if list[mark.At] != mark.Text {
				t.Fatalf("%+v names another element than %q", mark, list[mark.At])
			}
			if mark.Effect == meter.Removed {
				list = slices.Delete(list, mark.At, mark.At+1)
			}
		}
	}
	return list
}

func TestListAgainstASlice(t *testing.T) {
	for _, fill := range []int64{1, 6, 128, -1} {
		env, trace := tracedEnv()
		env.Thresholds.ListMaxListpackSize = fill
		l, model := NewList(env), []string{}
		for i := range 3000 {
			marked := slices.Clone(model)
			*trace = meter.Trace{}
			model = editList(t, l, model)
			if marked = replayMarks(t, marked, trace.Marks); !slices.Equal(marked, model) {
				t.Fatalf("the marks %+v give %q, want %q", trace.Marks, marked, model)
			}
			if got := slices.Collect(l.All()); !slices.Equal(got, model) || l.Len() != len(model) {
				t.Fatalf("fill %d: got %q, want %q", fill, got, model)
			}
			if packed := l.Packed(); packed != nil && i%2 == 0 {
				l = Unpack(env, TypeList, EncListpack, string(packed)).(*List)
			} else if i%50 == 1 {
				l = l.Clone().(*List)
				l.Bind(env)
			}
		}
	}
}

// editList does one random operation to both a list and its model.
func editList(t *testing.T, l *List, model []string) []string {
	t.Helper()
	random := l.env.Rand
	word := func() string { return strings.Repeat("w", 240*random.IntN(2)) + strconv.Itoa(random.IntN(6)) }
	element, end, index := word(), End(random.IntN(2) == 0), random.IntN(len(model)+1)
	// With the model turned round, the end in question is always its front.
	face := func() {
		if end == Tail {
			slices.Reverse(model)
		}
	}
	switch op := random.IntN(12); {
	case op < 5 || len(model) == 0:
		second := word()
		l.Push(end, element, second)
		face()
		model = slices.Insert(model, 0, second, element)
		face()
	case op == 5:
		face()
		n := random.IntN(8)
		want := model[:min(n, len(model))]
		if got := l.Pop(end, n); !slices.Equal(got, want) {
			t.Fatalf("popped %q, want %q", got, want)
		}
		model = model[len(want):]
		face()
	case op == 6:
		l.Move(end, l, !end)
		face()
		model = append(model[1:], model[0])
		face()
	case op == 7:
		if l.Set(int64(index), element) {
			model[index] = element
		}
	case op == 8:
		pivot := word()
		at := slices.Index(model, pivot)
		if l.Insert(pivot, end, element) != (at >= 0) {
			t.Fatalf("Insert misjudged whether %q is there", pivot)
		}
		if at >= 0 && end == Tail {
			at++
		}
		if at >= 0 {
			model = slices.Insert(model, at, element)
		}
	case op == 9:
		l.Remove(element, end, 2)
		face()
		for range 2 {
			if at := slices.Index(model, element); at >= 0 {
				model = slices.Delete(model, at, at+1)
			}
		}
		face()
	case op == 10:
		l.Trim(int64(index/4), -2)
		model = model[min(index/4, len(model)-1) : len(model)-1]
	default:
		want := slices.Index(model, element)
		if got := slices.Collect(l.Positions(element, Head, math.MaxInt, 0)); append(got, -1)[0] != want {
			t.Fatalf("%q is at %v, want first at %d", element, got, want)
		}
	}
	return model
}

func TestListTurnsBackAtHalfANode(t *testing.T) {
	env, trace := tracedEnv()
	env.Thresholds.ListMaxListpackSize = 8
	l := NewList(env)
	var changedAt []int
	for i := range 18 {
		before := l.Encoding()
		if i < 9 {
			l.Push(Tail, "x")
		} else {
			l.Pop(Tail, 1)
		}
		if l.Encoding() != before {
			changedAt = append(changedAt, l.Len())
		}
	}
	want := []meter.Conversion{
		{From: "listpack", To: "quicklist", Setting: "list-max-listpack-size", Limit: 8, MemoryBefore: 31, MemoryAfter: 119},
		{From: "quicklist", To: "listpack", Setting: "list-max-listpack-size", Limit: 8, MemoryBefore: 107, MemoryAfter: 19},
	}
	if !slices.Equal(changedAt, []int{9, 4}) || !slices.Equal(trace.Conversions, want) {
		t.Errorf("changed at %v elements with %+v, want 9 and 4 with %+v", changedAt, trace.Conversions, want)
	}
}

// The figures are Redis 8.8.0's MEMORY USAGE, less 24 bytes for the key.
func TestListMemoryIsRedis(t *testing.T) {
	for _, want := range []struct{ elements, padding, bytes int }{
		{10, 0, 47}, {1000, 0, 5897}, {100000, 0, 793497}, {1000, 100, 107596}, {10, 9000, 90468},
	} {
		l := NewList(seededEnv())
		for i := range want.elements {
			l.Push(Tail, strings.Repeat("v", want.padding)+"m"+strconv.Itoa(i))
		}
		if l.Memory() != int64(want.bytes) {
			t.Errorf("got %d, want %+v", l.Memory(), want)
		}
	}
}
