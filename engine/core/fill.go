package core

import (
	"strconv"
	"strings"
	"unsafe"

	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/engine/value"
)

// Progress hears how much of some bulk work is done.
type Progress func(done int)

// Bulk work checks the limits, and reports, after each batch.
const batchSize = 4096

// Populate makes the string keys prefix:0 to prefix:n-1, as DEBUG POPULATE does,
// leaving alone those that exist. Values are value:0 and so on, cut or padded to
// size bytes unless that is 0.
func (c *Call) Populate(prefix string, n, size int, progress Progress) error {
	const perKey = 64
	e := c.Engine
	if n > 0 && int64(perKey+len(prefix)+size) > e.room()/int64(n) {
		return e.errCeiling()
	}
	progress = progress.orNone()
	c.db.Reserve(n)
	key, text := []byte(prefix+":"), []byte("value:")
	keyStem, textStem, stamp, m := len(key), len(text), e.newStamp(), c.Meter.Untraced()
	padded := make([]byte, size)
	watched := len(e.watchers)+len(e.waiters) > 0
	for i := range n {
		if i%batchSize == 0 && i > 0 {
			if e.ctx.Err() != nil {
				return ErrStopped
			}
			progress(i)
		}
		key = strconv.AppendInt(key[:keyStem], int64(i), 10)
		text = append(text[:textStem], key[keyStem:]...)
		content := text
		if size > 0 {
			copy(padded, text)
			content = padded
		}
		// The table copies both.
		k, s := unsafe.String(&key[0], len(key)), unsafe.String(&content[0], len(content))
		if c.db.Load(m, k, value.TextEncoding(k, s), s, stamp) && watched {
			c.Modified(strings.Clone(k))
		}
	}
	e.Stats.Changes += int64(n)
	return nil
}

// FillKeys makes the keys key:0 to key:n-1. Like all bulk loading it skips
// maxmemory and leaves no statistics, but keeps to the ceiling and to SetContext.
// Progress may be nil.
func (e *Engine) FillKeys(db, n int, progress Progress) error {
	e.begin()
	c := Call{Engine: e, index: db, db: e.use(db)}
	return c.Populate("key", n, 0, progress)
}

func (p Progress) orNone() Progress {
	if p == nil {
		return func(int) {}
	}
	return p
}

// Fill adds n elements m0, m1… to a list, hash, set, sorted set or stream. A
// field's value and a member's score is its index. See FillKeys.
func (e *Engine) Fill(db int, t value.Type, key string, n int, progress Progress) error {
	var name string
	var perElement int64
	switch t {
	case value.TypeList:
		name, perElement = "rpush", 10
	case value.TypeHash:
		name, perElement = "hset", 48
	case value.TypeSet:
		name, perElement = "sadd", 40
	case value.TypeZSet:
		name, perElement = "zadd", 80
	case value.TypeStream:
		name, perElement = "xadd", 16
	default:
		return ErrWrongType
	}
	if e.begin(); int64(n) > e.room()/perElement {
		return e.errCeiling()
	}
	progress, args := progress.orNone(), []string{name, key}
	for i := range n {
		member := "m" + strconv.Itoa(i)
		switch t {
		case value.TypeHash:
			args = append(args, member, member[1:])
		case value.TypeZSet:
			args = append(args, member[1:], member)
		case value.TypeStream:
			args = append(args, "*", member[:1], member)
		default:
			args = append(args, member)
		}
		full := (i+1)%batchSize == 0
		if !full && i+1 < n && t != value.TypeStream {
			continue
		}
		if err := e.Load(db, args...); err != nil {
			return err
		}
		if args = args[:2]; full {
			progress(i + 1)
		}
	}
	return nil
}

// Load runs a command for its effect, as part of bulk loading. See FillKeys.
func (e *Engine) Load(db int, args ...string) error {
	command, err := e.Resolve(args)
	switch e.begin(); {
	case err != nil:
		return err
	case e.ctx.Err() != nil:
		return ErrStopped
	case !command.Has(table.Write) || command.Has(table.Blocking):
		return Errorf("ERR %s does not load data", command.Title())
	case e.room() < 0:
		return e.errCeiling()
	}
	e.loader = Client{Protocol: resp.RESP2, DB: db, engine: e}
	var reply resp.Value
	e.handle(&e.loader, command, args, &reply)
	e.wakeReady()
	if reply.IsError() {
		return resp.Error(reply.Str)
	}
	return nil
}

// LoadList is Load for RPUSH. For a short list under a new key it allocates
// nothing but the key, so that millions of them leave the collector idle. It keeps none of its arguments.
func (e *Engine) LoadList(db int, key string, elements []string) error {
	e.begin()
	unobserved := len(e.watchers)+len(e.waiters) == 0 && e.Config.Events == 0
	if unobserved && e.room() >= 0 && value.PackList(&e.env, &e.scratch, elements) &&
		e.use(db).LoadPacked(key, value.TypeList, e.scratch.Bytes(), e.newStamp()) {
		e.Stats.Changes++
		return nil
	}
	return e.Load(db, append([]string{"rpush", key}, elements...)...)
}
