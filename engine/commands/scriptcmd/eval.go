package scriptcmd

import (
	"math"
	"strings"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/engine/script"
)

// maxEvictable is how many scripts Redis keeps that first came by EVAL.
const maxEvictable = 500

const errNoScript = resp.Error("NOSCRIPT No matching script. Please use EVAL.")

func eval(c *core.Call) (resp.Value, error) {
	request, err := splitKeys(c.Args[2:], arg.ErrNotInteger)
	if err != nil {
		return resp.Value{}, err
	}
	s := open(c)
	body, added, err := s.cache(c, c.Args[1])
	if err != nil {
		return resp.Value{}, err
	}
	if added {
		s.makeRoom(c)
		s.evictable[body.SHA] = 0
	}
	return s.run(c, body, request)
}

func evalSHA(c *core.Call) (resp.Value, error) {
	const shaLength = 40
	if len(c.Args[1]) != shaLength {
		return resp.Value{}, errNoScript
	}
	request, err := splitKeys(c.Args[2:], arg.ErrNotInteger)
	if err != nil {
		return resp.Value{}, err
	}
	body := peek(c).find(c, c.Args[1])
	if body == nil {
		return resp.Value{}, errNoScript
	}
	return open(c).run(c, body, request)
}

func (s *store) find(c *core.Call, sha string) *script.Script {
	c.Meter.Add(meter.Compare, 1)
	return s.scripts[strings.ToLower(sha)]
}

// cache finds a script by its source, compiling it if it is new.
func (s *store) cache(c *core.Call, source string) (body *script.Script, added bool, err error) {
	c.Meter.AddBytes(len(source))
	if body = s.find(c, script.SHA(source)); body != nil {
		return body, false, nil
	}
	if body, err = script.Compile(source); err != nil {
		return nil, false, err
	}
	if err = hold(c, body.Chunk); err != nil {
		return nil, false, err
	}
	s.scripts[body.SHA] = body
	return body, true, nil
}

// makeRoom drops the evictable script that was used longest ago, if there are too many.
func (s *store) makeRoom(c *core.Call) {
	if len(s.evictable) < maxEvictable {
		return
	}
	oldest, oldestUse := "", int64(math.MaxInt64)
	for sha, use := range s.evictable {
		if use < oldestUse {
			oldest, oldestUse = sha, use
		}
	}
	s.drop(c, oldest)
}

func (s *store) drop(c *core.Call, sha string) {
	c.Meter.Add(meter.Free, 1)
	c.Engine.Hold(-int64(s.scripts[sha].Bytes))
	delete(s.scripts, sha)
	delete(s.evictable, sha)
}

func (s *store) run(c *core.Call, body *script.Script, request script.Request) (resp.Value, error) {
	if _, ok := s.evictable[body.SHA]; ok {
		s.uses++
		s.evictable[body.SHA] = s.uses
	}
	h := newHost(c, 0)
	if err := h.admit(body.Flags, body.Declared); err != nil {
		return resp.Value{}, err
	}
	request.Host = h
	return s.runtime.Eval(body, request)
}

func scriptLoad(c *core.Call) (resp.Value, error) {
	body, _, err := open(c).cache(c, c.Args[2])
	if err != nil {
		return resp.Value{}, err
	}
	return resp.Bulk(body.SHA), nil
}

func scriptExists(c *core.Call) (resp.Value, error) {
	found := make([]resp.Value, len(c.Args)-2)
	for i, sha := range c.Args[2:] {
		found[i] = resp.Flag(peek(c).find(c, sha) != nil)
	}
	return resp.Array(found...), nil
}

func scriptFlush(c *core.Call) (resp.Value, error) {
	if !flushMode(c.Args[2:]) {
		return resp.Value{}, resp.Error("ERR SCRIPT FLUSH only support SYNC|ASYNC option")
	}
	s := open(c)
	for sha := range s.scripts {
		s.drop(c, sha)
	}
	s.runtime.ResetScripts()
	return resp.OK(), nil
}
