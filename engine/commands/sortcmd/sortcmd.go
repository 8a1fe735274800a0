// Package sortcmd holds SORT and SORT_RO. ALPHA compares bytes, as Redis does in the C locale.
package sortcmd

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/sorting"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers returns the group's commands.
func Handlers() core.Handlers {
	return core.Handlers{"sort": sort(true), "sort_ro": sort(false)}
}

const errNotANumber = resp.Error("ERR One or more scores can't be converted into double")

type query struct {
	by            *pattern
	unsorted      bool // BY named no key, as in BY nosort
	gets          []pattern
	offset, limit int64
	desc, alpha   bool
	destination   *string
	unreserved    int64 // bytes of text looked up since memory was last asked for
}

func parse(words []string, mayStore bool) (q query, err error) {
	q.limit = -1
	for err == nil && len(words) > 0 {
		word := arg.Keyword(words[0])
		switch words = words[1:]; {
		case word == "asc" || word == "desc":
			q.desc = word == "desc"
		case word == "alpha":
			q.alpha = true
		case word == "limit" && len(words) > 1:
			q.offset, q.limit, err = arg.IntPair(words[0], words[1])
			words = words[2:]
		case word == "store" && len(words) > 0 && mayStore:
			q.destination, words = &words[0], words[1:]
		case word == "by" && len(words) > 0:
			by := parsePattern(words[0])
			q.by, q.unsorted, words = &by, q.unsorted || !by.starred, words[1:]
		case word == "get" && len(words) > 0:
			q.gets, words = append(q.gets, parsePattern(words[0])), words[1:]
		default:
			err = arg.ErrSyntax
		}
	}
	return q, err
}

func sort(mayStore bool) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		q, err := parse(c.Args[2:], mayStore)
		if err != nil {
			return resp.Value{}, err
		}
		elements, err := q.pick(c)
		if err != nil {
			return resp.Value{}, err
		}
		items, err := q.fetch(c, elements)
		if err != nil || q.destination == nil {
			return resp.Array(items...), err
		}
		store(c, *q.destination, items)
		return resp.Int(len(items)), nil
	}
}

// page is what LIMIT picks of so many elements.
func (q *query) page(size int) (from, to int) {
	from = int(min(max(q.offset, 0), int64(size)))
	if q.limit < 0 {
		return from, size
	}
	return from, from + int(min(q.limit, int64(size-from)))
}

// pick returns the page of the key's elements, in order.
func (q *query) pick(c *core.Call) ([]string, error) {
	r := c.Find(c.Args[1], core.ForRead)
	if r == 0 {
		return nil, nil
	}
	source := c.Value(r)
	if source.Type() != value.TypeString {
		taken := source.Len()
		if from, to := q.page(taken); q.unsorted && source.Type() != value.TypeSet {
			taken = to - from
		}
		if err := c.ReserveElements(source, int64(taken)); err != nil {
			return nil, err
		}
	}
	switch v := source.(type) {
	case *value.List:
		return q.pickOrdered(c, v.Len(), func(first, last int64) []string { return slices.Collect(v.Range(first, last)) })
	case *value.ZSet:
		v = c.Open(r).(*value.ZSet)
		v.UseSkiplist()
		return q.pickOrdered(c, v.Len(), func(first, last int64) (members []string) {
			for _, e := range v.Range(value.ByRank(first, last)) {
				members = append(members, e.Member)
			}
			return members
		})
	case *value.Set:
		members := slices.Collect(v.All())
		if !q.unsorted {
			return q.sort(c, members)
		}
		// A set has no order of its own, and what is stored, or seen by a script, must have one.
		if q.destination != nil || c.Client.InScript() {
			q.by, q.alpha = nil, true
			return q.sort(c, members)
		}
		from, to := q.page(len(members))
		return members[from:to], nil
	default:
		return nil, core.ErrWrongType
	}
}

// pickOrdered is pick for a type with an order of its own. Unsorted, it reads only the page.
func (q *query) pickOrdered(c *core.Call, size int, read func(first, last int64) []string) ([]string, error) {
	from, to := q.page(size)
	switch {
	case !q.unsorted:
		return q.sort(c, read(0, -1))
	case from == to:
		return nil, nil
	case q.desc:
		elements := read(int64(size-to), int64(size-1-from))
		slices.Reverse(elements)
		return elements, nil
	default:
		return read(int64(from), int64(to-1)), nil
	}
}

// weighed is an element with what it sorts by. A missing weight is 0, or before every text.
type weighed struct {
	element string
	number  float64
	text    string
	hasText bool
}

func (q *query) weigh(c *core.Call, element string) (w weighed, err error) {
	w = weighed{element: element, text: element, hasText: true}
	if q.by != nil {
		if w.text, w.hasText, err = q.lookUp(c, *q.by, element); err != nil {
			return w, err
		}
	}
	switch {
	case !q.alpha && w.hasText:
		if w.number, err = arg.Float(w.text); err != nil {
			return w, errNotANumber
		}
	case q.destination == nil:
		w.text, _, _ = strings.Cut(w.text, "\x00") // Redis collates a reply's texts as C strings
	}
	return w, nil
}

func (q *query) compare(a, b *weighed) int {
	if q.desc {
		a, b = b, a
	}
	switch {
	case !q.alpha && a.number != b.number:
		return cmp.Compare(a.number, b.number)
	case !q.alpha:
		return strings.Compare(a.element, b.element)
	case a.hasText == b.hasText:
		return strings.Compare(a.text, b.text)
	case a.hasText:
		return 1
	default:
		return -1
	}
}

// sort returns the page, reusing elements for it.
func (q *query) sort(c *core.Call, elements []string) (_ []string, err error) {
	const weighedSize = 48
	if err := c.ReserveReply(0, int64(len(elements))*weighedSize); err != nil {
		return nil, err
	}
	all := make([]weighed, len(elements))
	var badWeight error // Redis looks up every weight before it complains of one
	for i, element := range elements {
		if all[i], err = q.weigh(c, element); errors.Is(err, errNotANumber) {
			badWeight = err
		} else if err != nil {
			return nil, err
		}
	}
	if badWeight != nil {
		return nil, badWeight
	}
	from, to := q.page(len(all))
	if q.by != nil && to-from < len(all) {
		sorting.Page(c.Meter, all, from, to, q.compare)
	} else {
		sorting.All(c.Meter, all, q.compare)
	}
	for i, w := range all[from:to] {
		elements[i] = w.element
	}
	return elements[:to-from], nil
}

// fetch gives what each GET names for each element, or with no GET the element itself.
func (q *query) fetch(c *core.Call, elements []string) ([]resp.Value, error) {
	gets := q.gets
	if gets == nil {
		gets = []pattern{{itself: true}}
	}
	count := int64(len(elements)) * int64(len(gets))
	if err := c.ReserveReply(count, 0); err != nil {
		return nil, err
	}
	items := make([]resp.Value, 0, count)
	for _, element := range elements {
		for _, get := range gets {
			text, found, err := q.lookUp(c, get, element)
			if err != nil {
				return nil, err
			}
			items = append(items, resp.BulkOrNull(text, found))
		}
	}
	return items, nil
}

// lookUp follows a pattern within the engine's limits: every element may name the same huge string.
func (q *query) lookUp(c *core.Call, p pattern, element string) (text string, found bool, err error) {
	const batch = 1 << 20
	text, found = p.follow(c, element)
	if q.unreserved += int64(len(text)); q.unreserved >= batch {
		q.unreserved, err = 0, c.Reserve(q.unreserved)
	}
	return text, found, cmp.Or(err, c.Check())
}

// store makes a list of items, in which a null becomes the empty string.
func store(c *core.Call, key string, items []resp.Value) {
	if len(items) == 0 {
		if c.Delete(key) {
			c.Changed(core.GenericEvent, "del", key)
		}
		return
	}
	elements := make([]string, len(items))
	for i, item := range items {
		elements[i] = item.Str
	}
	c.Put(key, value.NewListOf(c.Env(key), elements))
	c.Changed(core.ListEvent, "sortstore", key)
}
