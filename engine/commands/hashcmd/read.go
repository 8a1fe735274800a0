package hashcmd

import (
	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

func hget(c *core.Call) (resp.Value, error) {
	hash, err := readHash(c)
	if hash == nil {
		return resp.Null(), err
	}
	return resp.BulkOrNull(hash.Get(c.Args[2])), nil
}

func hmget(c *core.Call) (resp.Value, error) {
	hash, err := readHash(c)
	if err != nil {
		return resp.Value{}, err
	}
	reply := eachField(hash, c.Args[2:], resp.Null(), func(name string) resp.Value {
		return resp.BulkOrNull(hash.Get(name))
	})
	return reply, reserveText(c, reply.Items)
}

// eachField is an array with an answer for each name, or with missing for each
// if there is no hash.
func eachField(hash *value.Hash, names []string, missing resp.Value, answer func(name string) resp.Value) resp.Value {
	answers := make([]resp.Value, len(names))
	for i, name := range names {
		if answers[i] = missing; hash != nil {
			answers[i] = answer(name)
		}
	}
	return resp.Array(answers...)
}

func lookup(c *core.Call) (field value.Field, found bool, err error) {
	hash, err := readHash(c)
	if hash != nil {
		field, found = hash.Lookup(c.Args[2])
	}
	return field, found, err
}

func hexists(c *core.Call) (resp.Value, error) {
	_, found, err := lookup(c)
	return resp.Flag(found), err
}

func hstrlen(c *core.Call) (resp.Value, error) {
	field, _, err := lookup(c)
	return resp.Int(len(field.Value)), err
}

func hlen(c *core.Call) (resp.Value, error) {
	hash, err := readHash(c)
	if hash == nil {
		return resp.Int(0), err
	}
	return resp.Int(hash.Len()), nil
}

// parts says what a reply gives of each field.
type parts struct{ name, value bool }

func (p parts) width() int {
	if p.name && p.value {
		return 2
	}
	return 1
}

func (p parts) appendTo(items []resp.Value, field value.Field) []resp.Value {
	if p.name {
		items = append(items, resp.Bulk(field.Name))
	}
	if p.value {
		items = append(items, resp.Bulk(field.Value))
	}
	return items
}

func (p parts) of(fields []value.Field) []resp.Value {
	items := make([]resp.Value, 0, p.width()*len(fields))
	for _, field := range fields {
		items = p.appendTo(items, field)
	}
	return items
}

func everyField(c *core.Call, p parts) ([]resp.Value, error) {
	hash, err := readHash(c)
	if hash == nil {
		return nil, err
	}
	if err := c.ReserveElements(hash, int64(hash.Len())); err != nil {
		return nil, err
	}
	items := make([]resp.Value, 0, p.width()*hash.Len())
	for field := range hash.All() {
		items = p.appendTo(items, field)
	}
	return items, nil
}

func hgetall(c *core.Call) (resp.Value, error) {
	items, err := everyField(c, parts{name: true, value: true})
	return resp.Map(items...), err
}

func hkeys(c *core.Call) (resp.Value, error) {
	items, err := everyField(c, parts{name: true})
	return resp.Array(items...), err
}

func hvals(c *core.Call) (resp.Value, error) {
	items, err := everyField(c, parts{value: true})
	return resp.Array(items...), err
}

func hscan(c *core.Call) (resp.Value, error) {
	cursor, err := arg.Cursor(c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	hash, err := readHash(c)
	if hash == nil {
		return resp.Array(resp.Bulk("0"), resp.Array()), err
	}
	scan, err := arg.ScanOptions(c, c.Args[3:])
	if err != nil {
		return resp.Value{}, err
	}
	fields, next := hash.Scan(cursor, scan.Count, scan.Match)
	var page []string
	for _, field := range fields {
		if page = append(page, field.Name); !scan.NoValues {
			page = append(page, field.Value)
		}
	}
	return scan.Page(next, page)
}

func hrandfield(c *core.Call) (resp.Value, error) {
	if len(c.Args) == 2 {
		items, err := randomFields(c, -1, parts{name: true})
		if len(items) == 0 {
			return resp.Null(), err
		}
		return items[0], err
	}
	count, pairs, err := arg.RandomCount(c.Args[2:], "withvalues")
	if err != nil {
		return resp.Value{}, err
	}
	items, err := randomFields(c, count, parts{name: true, value: pairs})
	if pairs {
		return resp.Pairs(items...), err
	}
	return resp.Array(items...), err
}

// randomFields lets fields repeat if the count is negative.
func randomFields(c *core.Call, count int64, p parts) ([]resp.Value, error) {
	hash, err := readHash(c)
	switch {
	case hash == nil || count == 0:
		return nil, err
	case count > 0:
		return p.of(hash.Sample(int(count))), nil
	}
	n := -count * int64(p.width())
	if err := c.ReserveReply(n, 0); err != nil {
		return nil, err
	}
	items := make([]resp.Value, 0, n)
	for field := range hash.Draw(int(-count)) {
		if err := c.Check(); err != nil {
			return nil, err
		}
		items = p.appendTo(items, field)
	}
	return items, reserveText(c, items)
}

// reserveText is for a reply that may repeat a field: the repeats share their
// text only until the reply is written out.
func reserveText(c *core.Call, items []resp.Value) error {
	bytes := 0
	for i := range items {
		bytes += len(items[i].Str)
	}
	return c.ReserveReply(0, int64(bytes))
}
