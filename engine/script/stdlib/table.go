package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/script/sandbox"
)

func tableFuncs() sandbox.Funcs {
	return sandbox.Funcs{
		"concat":   concat,
		"foreach":  forEach,
		"foreachi": forEachItem,
		"getn":     func(c sandbox.Call) int { return c.ReturnNumber(float64(sandbox.Len(c.Table(1)))) },
		"insert":   insert,
		"maxn":     maxN,
		"remove":   remove,
		"setn":     func(c sandbox.Call) int { c.Table(1); c.Fail("'setn' is obsolete"); return 0 },
		"sort":     sort,
	}
}

func concat(c sandbox.Call) int {
	separator, t, out := c.StrOr(2, ""), c.Table(1), c.NewBuffer()
	for i, last := c.IntOr(3, 1), c.IntOr(4, sandbox.Len(t)); i <= last; i++ {
		item, ok := c.ToString(sandbox.At(t, i))
		if !ok {
			c.Fail("invalid value (%s) at index %d in table for 'concat'", sandbox.At(t, i).Type(), i)
		}
		if out.Add(item); i < last {
			out.Add(separator)
		}
	}
	return c.Return(out.Value())
}

func forEach(c sandbox.Call) int {
	t, visit := c.Table(1), c.Func(2)
	for key, v := range c.Entries(t) {
		if result := c.Invoke(visit, key, v); result != lua.LNil {
			return c.Return(result)
		}
	}
	return 0
}

func forEachItem(c sandbox.Call) int {
	t, visit := c.Table(1), c.Func(2)
	for i := range sandbox.Len(t) {
		if result := c.Invoke(visit, lua.LNumber(i+1), sandbox.At(t, i+1)); result != lua.LNil {
			return c.Return(result)
		}
	}
	return 0
}

func maxN(c sandbox.Call) int {
	var highest lua.LNumber
	for key := range c.Entries(c.Table(1)) {
		if n, ok := key.(lua.LNumber); ok {
			highest = max(highest, n)
		}
	}
	return c.Return(highest)
}

func insert(c sandbox.Call) int {
	t := writable(c)
	end := sandbox.Len(t) + 1
	at := end
	if c.Count() == 3 {
		at = c.Int(2)
	} else if c.Count() != 2 {
		c.Fail("wrong number of arguments to 'insert'")
	}
	for i := end; i > at; i-- {
		c.SetAt(t, i, sandbox.At(t, i-1))
	}
	c.SetAt(t, at, c.Arg(c.Count()))
	return 0
}

func remove(c sandbox.Call) int {
	t := writable(c)
	last := sandbox.Len(t)
	at := c.IntOr(2, last)
	if at < 1 || at > last {
		return 0
	}
	removed := sandbox.At(t, at)
	c.Work((last - at) / 2)
	for i := at; i < last; i++ {
		t.RawSetInt(i, t.RawGetInt(i+1))
	}
	t.RawSetInt(last, removed) // so that SetAt sees an item go
	c.SetAt(t, last, lua.LNil)
	return c.Return(removed)
}

// sorter is the quicksort that Lua uses. The sort is not stable, so only the
// same choice of pivots leaves ties in the order in which Redis leaves them.
type sorter struct {
	c     sandbox.Call
	t     *lua.LTable
	order lua.LValue
}

func sort(c sandbox.Call) int {
	s := sorter{c, writable(c), c.Arg(2)}
	if s.order != lua.LNil {
		c.Func(2)
	}
	s.sort(1, sandbox.Len(s.t))
	return 0
}

func (s sorter) at(i int) lua.LValue { return sandbox.At(s.t, i) }

func (s sorter) less(a, b lua.LValue) bool {
	if s.order != lua.LNil {
		return lua.LVAsBool(s.c.Invoke(s.order, a, b))
	}
	s.c.Work(1)
	s.c.Weigh(a)
	return s.c.L.LessThan(a, b)
}

func (s sorter) swap(i, j int) {
	a, b := s.at(i), s.at(j)
	s.t.RawSetInt(i, b)
	s.t.RawSetInt(j, a)
}

func (s sorter) sort(low, high int) {
	for low < high {
		if s.less(s.at(high), s.at(low)) {
			s.swap(low, high)
		}
		if high-low == 1 {
			return
		}
		middle := (low + high) / 2
		if s.less(s.at(middle), s.at(low)) {
			s.swap(middle, low)
		} else if s.less(s.at(high), s.at(middle)) {
			s.swap(middle, high)
		}
		if high-low == 2 {
			return
		}
		// Recurring into the smaller side keeps the depth logarithmic.
		if split := s.partition(low, middle, high); split-low < high-split {
			s.sort(low, split-1)
			low = split + 1
		} else {
			s.sort(split+1, high)
			high = split - 1
		}
	}
}

// partition returns where the value at middle ends up.
func (s sorter) partition(low, middle, high int) int {
	pivot := s.at(middle)
	s.swap(middle, high-1)
	for i, j := low+1, high-2; ; i, j = i+1, j-1 {
		for ; s.less(s.at(i), pivot); i++ {
			s.checkOrder(i <= high)
		}
		for ; s.less(pivot, s.at(j)); j-- {
			s.checkOrder(j >= low)
		}
		if j < i {
			s.swap(high-1, i)
			return i
		}
		s.swap(i, j)
	}
}

func (s sorter) checkOrder(inside bool) {
	if !inside {
		s.c.Fail("invalid order function for sorting")
	}
}
