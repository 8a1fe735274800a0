package streamcmd

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/listpack"
	"kvtutor/engine/ds/stream"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const errNotAfterTop = resp.Error("ERR The ID specified in XADD is equal or smaller than the target stream top item")

// addition is an XADD line, read.
type addition struct {
	trimming
	onlyExisting      bool
	id                stream.ID
	hasMs, hasSeq     bool
	producer, message string // the message is empty if it goes by its content
	fields            []string
}

func parseAddition(words []string) (a addition, err error) {
	for len(words) > 0 {
		used := 1
		switch word := arg.Keyword(words[0]); {
		case word == "*":
			a.fields = words[1:]
			return a, a.check()
		case word == "nomkstream":
			a.onlyExisting = true
		case word == "idmpauto" && len(words) > 1:
			used, err = 2, a.takeProducer("IDMPAUTO", words[1])
		case word == "idmp" && len(words) > 2:
			used, err = 3, a.takeProducer("IDMP", words[1])
			if a.message = words[2]; err == nil && a.message == "" {
				err = resp.Error("ERR syntax error, IDMP requires a non-empty idempotent ID")
			}
		default:
			if used, err = a.takeOption(word, words); used == 0 && err == nil {
				if a.fields, err = words[1:], a.takeID(words[0]); err == nil {
					return a, a.check()
				}
			}
		}
		if err != nil {
			return a, err
		}
		words = words[used:]
	}
	return a, a.check()
}

func (a *addition) takeProducer(option, producer string) error {
	switch {
	case a.producer != "":
		return resp.Error("ERR syntax error, IDMP/IDMPAUTO specified multiple times")
	case producer == "":
		return core.Errorf("ERR syntax error, %s requires a non-empty producer ID", option)
	}
	a.producer = producer
	return nil
}

// takeID reads "ms-seq", "ms" or "ms-*".
func (a *addition) takeID(word string) (err error) {
	ms, seq, _ := strings.Cut(arg.Quoted(word), "-")
	if a.hasMs, a.hasSeq = true, seq != "*" || len(word) > longestID; !a.hasSeq {
		word = ms
	}
	if a.id, err = parseID(word); err == nil && a.producer != "" {
		err = resp.Error("ERR syntax error, IDMP/IDMPAUTO can be used only with auto-generated IDs")
	}
	return err
}

// idIn is the ID that the entry gets in a stream.
func (a *addition) idIn(s *value.Stream) (stream.ID, error) {
	id, last := a.id, s.Log().LastID
	next, ok := s.NextID()
	switch {
	case !ok:
		return id, resp.Error("ERR The stream has exhausted the last possible ID, unable to add more items")
	case !a.hasMs:
		return next, nil
	case !a.hasSeq && id.Ms == last.Ms && last.Seq < math.MaxUint64:
		id.Seq = last.Seq + 1
	}
	if !last.Less(id) {
		return id, errNotAfterTop
	}
	return id, nil
}

// fingerprint names a message by its fields, in whatever order they come.
func fingerprint(fields []string) string {
	var sum xxh3.Uint128
	for pair := range slices.Chunk(fields, 2) {
		h := xxh3.HashString128Seed(pair[1], xxh3.HashString(pair[0]))
		sum.Hi, sum.Lo = sum.Hi+h.Hi, sum.Lo+h.Lo
	}
	return string(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, sum.Hi), sum.Lo))
}

func xadd(c *core.Call) (resp.Value, error) {
	key := c.Args[1]
	a, err := parseAddition(c.Args[2:])
	switch {
	case err != nil:
		return resp.Value{}, err
	case len(a.fields) == 0 || len(a.fields)%2 != 0:
		return resp.Value{}, core.WrongArity(c.Command)
	case a.hasSeq && a.id.IsZero():
		return resp.Value{}, resp.Error("ERR The ID specified in XADD must be greater than 0-0")
	}
	s, err := core.Write[*value.Stream](c, key)
	size := stream.Entry{Fields: a.fields}.Size()
	switch {
	case err != nil:
		return resp.Value{}, err
	case s == nil && a.onlyExisting:
		return resp.Null(), nil
	case size > listpack.MaxBytes:
		return resp.Value{}, resp.Error("ERR Elements are too large to be stored")
	case s == nil:
		s = value.NewStream(c.Env(key))
		c.Put(key, s)
	}
	if a.producer != "" {
		if a.message == "" {
			c.Meter.AddBytes(size)
			a.message = fingerprint(a.fields)
		}
		if id, found := s.Repeated(a.producer, a.message); found {
			return idReply(id), nil
		}
	}
	id, err := a.idIn(s)
	if err != nil {
		return resp.Value{}, err
	}
	s.Add(id, a.fields...)
	if a.producer != "" {
		s.Remember(stream.Receipt{Producer: a.producer, Message: a.message, ID: id})
	}
	c.Changed(core.StreamEvent, "xadd", key)
	a.apply(c, s)
	return idReply(id), nil
}

func xsetid(c *core.Call) (resp.Value, error) {
	next, err := parseHistory(c.Args[2:])
	if err != nil {
		return resp.Value{}, err
	}
	s, err := core.Write[*value.Stream](c, c.Args[1])
	switch {
	case err != nil:
		return resp.Value{}, err
	case s == nil:
		return resp.Value{}, arg.ErrNoSuchKey
	case next.LastID.Less(s.Log().MaxDeleted):
		return resp.Value{}, resp.Error("ERR The ID specified in XSETID is smaller than current max_deleted_entry_id")
	case next.LastID.Less(s.TopID()):
		return resp.Value{}, resp.Error("ERR The ID specified in XSETID is smaller than the target stream top item")
	case next.Added == stream.Unknown:
		next.Added = s.Log().Added
	case next.Added < int64(s.Len()):
		return resp.Value{}, resp.Error("ERR The entries_added specified in XSETID is smaller than the target stream length")
	}
	if next.MaxDeleted.IsZero() {
		next.MaxDeleted = s.Log().MaxDeleted
	}
	s.SetHistory(next)
	announce(c, "xsetid", c.Args[1])
	return resp.OK(), nil
}

// parseHistory leaves Added unknown, and MaxDeleted zero, unless they are given.
func parseHistory(words []string) (h stream.History, err error) {
	h.Added = stream.Unknown
	h.LastID, err = parseID(words[0])
	for words = words[1:]; err == nil && len(words) > 0; words = words[2:] {
		switch {
		case len(words) > 1 && arg.Is(words[0], "entriesadded"):
			if h.Added, err = arg.Int(words[1]); err == nil && h.Added < 0 {
				err = resp.Error("ERR entries_added must be positive")
			}
		case len(words) > 1 && arg.Is(words[0], "maxdeletedid"):
			if h.MaxDeleted, err = parseID(words[1]); err == nil && h.LastID.Less(h.MaxDeleted) {
				err = resp.Error("ERR The ID specified in XSETID is smaller than the provided max_deleted_entry_id")
			}
		default:
			return h, arg.ErrSyntax
		}
	}
	return h, err
}
