package arg

import (
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// MultiPop is what LMPOP, ZMPOP and their blocking forms ask for.
type MultiPop struct {
	Keys   []string
	Second bool // the second of the two ends was named
	Count  int64
}

// MultiPopper gives a type its two commands of that kind.
type MultiPopper struct {
	Type          value.Type
	First, Second string // the names of the ends
	// Pop replies with null if every key is missing.
	Pop func(*core.Call, MultiPop) (resp.Value, error)
}

// AtOnce is the handler of LMPOP or ZMPOP.
func (m MultiPopper) AtOnce(c *core.Call) (resp.Value, error) {
	request, err := m.parse(c.Args[1:])
	if err != nil {
		return resp.Value{}, err
	}
	return m.Pop(c, request)
}

// Blocking is the handler of BLMPOP or BZMPOP.
func (m MultiPopper) Blocking(c *core.Call) (resp.Value, error) {
	request, err := m.parse(c.Args[2:])
	if err != nil {
		return resp.Value{}, err
	}
	deadline, err := Timeout(c.Args[1], c.Now())
	if err != nil {
		return resp.Value{}, err
	}
	reply, err := m.Pop(c, request)
	if err == nil && reply.IsNull() && c.Block(request.Keys, m.Type, deadline) {
		return resp.Value{}, nil
	}
	return reply, err
}

// parse reads "numkeys key… (first | second) [COUNT count]".
func (m MultiPopper) parse(words []string) (MultiPop, error) {
	numKeys, err := AtLeast(words[0], 1, ErrNumKeys)
	if err != nil {
		return MultiPop{}, err
	}
	if words = words[1:]; numKeys >= int64(len(words)) {
		return MultiPop{}, ErrSyntax
	}
	end, options := words[numKeys], words[numKeys+1:]
	p := MultiPop{Keys: words[:numKeys], Second: Is(end, m.Second), Count: 1}
	if !p.Second && !Is(end, m.First) {
		return p, ErrSyntax
	}
	if len(options) >= 2 && Is(options[0], "count") {
		p.Count, err = AtLeast(options[1], 1, resp.Error("ERR count should be greater than 0"))
		options = options[2:]
	}
	if err == nil && len(options) > 0 {
		err = ErrSyntax
	}
	return p, err
}
