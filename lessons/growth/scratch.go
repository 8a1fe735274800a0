package growth

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"kvtutor/engine"
	"kvtutor/engine/resp"
)

// listElementSize is the size of a scratch list's elements, about that of a small job or event.
const listElementSize = 100

const (
	batchSize = 1024
	nodeBytes = 8 << 10
)

// scratch builds an engine on which the plan's keys, or else the keyspace, have size n.
// The phase, from 0 to 1, is how much of a list's first node is gone: where its
// nodes end changes the cost, and the runs spread that evenly.
func (p Plan) scratch(ctx context.Context, options engine.Options, n int, phase float64) (*engine.Engine, error) {
	e := engine.New(options)
	e.Config = p.settings()
	e.SetContext(ctx)
	for _, m := range p.fixed {
		if err := m.fill(e, 1, 0); err != nil {
			return nil, err
		}
	}
	for _, m := range p.keys {
		if err := m.fill(e, n, phase); err != nil {
			return nil, err
		}
	}
	if len(p.keys) > 0 {
		return e, nil
	}
	return e, e.FillKeys(0, max(n-len(p.fixed), 0), nil)
}

func (m model) fill(e *engine.Engine, n int, phase float64) error {
	switch m.shape {
	case textShape:
		return e.Load(0, "SET", m.name, m.text)
	case bytesShape:
		return e.Load(0, "SETRANGE", m.name, strconv.Itoa(n-1), "x")
	}
	command := map[shape]string{
		counterShape: "PFADD", listShape: "RPUSH", hashShape: "HSET", setShape: "SADD", intsetShape: "SADD", zsetShape: "ZADD", streamShape: "XADD",
	}[m.shape]
	// The elements that the line names go in the middle, where a linear search takes its average time.
	args, firstNamed := []string{command, m.name}, max(n-len(m.named), 0)/2
	var used int
	if m.shape == listShape && n*listElementSize > nodeBytes {
		used = int(phase * nodeBytes / listElementSize)
	}
	for i := -used; i < n; i++ {
		el := m.filler(max(i, 0), n)
		for spare := n + max(i, 0); m.names(el.text); spare += n { // or the key would come out one short
			el.text = m.filler(spare, n).text
		}
		if at := i - firstNamed; at >= 0 && at < len(m.named) && m.shape != streamShape {
			el = element{m.named[at].text, cmp.Or(m.named[at].score, el.score)}
		}
		args = m.appendElement(args, el)
		if len(args) < batchSize && i < n-1 && m.shape != streamShape {
			continue
		}
		if err := e.Load(0, args...); err != nil {
			return err
		}
		args = args[:2]
	}
	if used > 0 {
		return e.Load(0, "LTRIM", m.name, strconv.Itoa(used), "-1")
	}
	for _, group := range m.groups {
		if err := e.Load(0, "XGROUP", "CREATE", m.name, group, "0"); err != nil {
			return err
		}
	}
	m.settle(e, n)
	return nil
}

func (m model) names(text string) bool {
	return slices.Contains(m.absent, text) || slices.ContainsFunc(m.named, func(el element) bool { return el.text == text })
}

func looksLikeFiller(word string) bool {
	digits, ok := strings.CutPrefix(word, "m")
	_, err := strconv.ParseUint(digits, 10, 64)
	return ok && err == nil
}

// filler is element i of n. Scores and times spread over the learner's own
// range, so that a range in the line selects the same share at any size.
func (m model) filler(i, n int) element {
	index := strconv.Itoa(i)
	spread := m.low + float64((m.high-m.low)*float64(i))/float64(max(n-1, 1))
	switch {
	case m.shape == intsetShape:
		const clearOfSmallNumbers = 1 << 24
		return element{text: strconv.Itoa(clearOfSmallNumbers + i)}
	case m.shape == listShape:
		return element{text: "m" + index + strings.Repeat(".", listElementSize-1-len(index))}
	case m.shape == streamShape:
		return element{"m" + index, strconv.FormatUint(uint64(spread), 10) + "-" + strconv.Itoa(i+1)}
	case m.high > m.low:
		return element{"m" + index, resp.FormatDouble(spread)}
	}
	return element{"m" + index, index}
}

func (m model) appendElement(args []string, el element) []string {
	switch m.shape {
	case hashShape:
		return append(args, el.text, el.score)
	case zsetShape:
		return append(args, el.score, el.text)
	case streamShape:
		return append(args, el.score, "m", el.text)
	}
	return append(args, el.text)
}

// encoding is OBJECT ENCODING's name, but for a HyperLogLog, whose header has its own.
func (m model) encoding(e *engine.Engine) string {
	switch {
	case m.shape != counterShape:
		return e.Describe(0, m.name).Encoding.String()
	case e.Look(0, "GETRANGE", m.name, "4", "4").Str == "\x00":
		return "dense HyperLogLog"
	}
	return "sparse HyperLogLog"
}

// settle uses the key until its table has stopped rehashing, as a key in service soon has.
func (m model) settle(e *engine.Engine, n int) {
	probe, hasTable := map[shape]string{hashShape: "HEXISTS", setShape: "SISMEMBER", intsetShape: "SISMEMBER", zsetShape: "ZSCORE"}[m.shape]
	if !hasTable || e.Describe(0, m.name).Encoding.Compact() {
		return
	}
	client, args := e.Connect(), []string{probe, m.name, ""}
	for range n {
		client.Run(args)
	}
}
