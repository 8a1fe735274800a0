package lab

import (
	"cmp"
	"context"
	"sync"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// Memory remembers what runs have found, so that changing one setting repeats
// only the runs that it bears on. It keeps results, never engines. It is safe
// for concurrent use, and its zero value is ready.
type Memory struct {
	mu      sync.Mutex
	results map[any]*result
}

type result struct {
	turn  chan struct{} // held by whoever works it out or reads it
	value any
}

func (m *Memory) result(key any) *result {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.results[key] == nil {
		if m.results == nil || len(m.results) == maxResults {
			m.results = map[any]*result{}
		}
		m.results[key] = &result{turn: make(chan struct{}, 1)}
	}
	return m.results[key]
}

// maxResults bounds a Memory to a few megabytes.
const maxResults = 1000

// Bench runs experiments. Its methods fail if the context ends, or the engine refuses.
type Bench struct {
	Seed uint64
	// Ceiling bounds real memory, as in engine.Options. A lab that would not fit is scaled down.
	Ceiling int64
	// Alone says that the process serves one learner, so a lab may tune its collector.
	Alone bool
	// Memory and Progress may be nil.
	Memory   *Memory
	Progress func(what text.Message, done, total int64)
}

// run is one call on a bench. Once it has an error, its work returns at once, with zeroes.
type run struct {
	Bench
	Experiment
	ctx      context.Context
	err      error
	scaled   text.Message
	haystack *engine.Client // the scan lab's keyspace, once built
}

func (b Bench) begin(ctx context.Context, x Experiment) *run {
	b.Ceiling, b.Memory = cmp.Or(b.Ceiling, core.DefaultCeiling), cmp.Or(b.Memory, new(Memory))
	return &run{Bench: b, Experiment: x, ctx: ctx}
}

// Run draws the experiment's chart.
func (b Bench) Run(ctx context.Context, x Experiment) (*Report, error) {
	return b.begin(ctx, x).report(x.Lab.charts[int(x.number(ChartSetting)):][:1])
}

// RunAll draws every chart.
func (b Bench) RunAll(ctx context.Context, x Experiment) (*Report, error) {
	return b.begin(ctx, x).report(x.Lab.charts)
}

// Measure takes one of the lab's Figures.
func (b Bench) Measure(ctx context.Context, x Experiment, figure string) (Figure, error) {
	r := b.begin(ctx, x)
	f := r.measure(figure)
	return f, r.err
}

// Summary takes the figures that sum the experiment up.
func (b Bench) Summary(ctx context.Context, x Experiment) (*Summary, error) {
	r, summary := b.begin(ctx, x), new(Summary)
	for _, id := range x.Lab.summary {
		summary.Figures = append(summary.Figures, r.measure(id))
	}
	if x.Lab.Name == bigKeys {
		summary.Types = r.shop().Types
	}
	return summary, r.err
}

func (r *run) measure(id string) Figure {
	f := r.Lab.figure(id)
	return Figure{id, Quantity{f.measure(r), f.unit}}
}

func (r *run) report(charts []chart) (*Report, error) {
	report := &Report{Experiment: r.Experiment}
	for _, c := range charts {
		drawn := c.draw(r)
		drawn.Title = say("chart_" + r.Lab.Name + "_" + c.id)
		for _, id := range c.figures {
			drawn.Figures = append(drawn.Figures, r.measure(id))
		}
		report.Charts = append(report.Charts, drawn)
	}
	if r.err != nil {
		return nil, r.err
	}
	report.Scaled = r.scaled
	return report, nil
}

// remembered does some work, unless it has been done for this key and seed before.
// Of several who want the same work at once, one does it and the others wait.
func remembered[K comparable, V any](r *run, key K, work func() V) V {
	type seeded struct {
		key  K
		seed uint64
	}
	found := r.Memory.result(seeded{key, r.Seed})
	select {
	case found.turn <- struct{}{}:
		defer func() { <-found.turn }()
	case <-r.ctx.Done():
		r.fail(r.ctx.Err())
		return work() // which now stops at once, with a value that is safe to draw
	}
	if found.value != nil {
		return found.value.(V)
	}
	value := work()
	if r.err == nil {
		found.value = value
	}
	return value
}

// progressEvery is how many commands a loop sends between calls of goOn.
const progressEvery = 8192

// goOn tells how far the work has come, and reports whether it should continue.
func (r *run) goOn(what text.Message, done, total int) bool {
	if r.err = cmp.Or(r.err, r.ctx.Err()); r.err == nil && r.Progress != nil {
		r.Progress(what, int64(done), int64(total))
	}
	return r.err == nil
}

// size is a setting that counts keys, cut down to as many as fit at so many real bytes each.
func (r *run) size(name string, bytesEach int64) int {
	asked, fits := int64(r.number(name)), max(r.Ceiling/bytesEach, 1)
	if asked > fits {
		r.scaled = say("scaled", "name", name, "count", text.Number(fits), "size", text.Bytes(r.Ceiling))
	}
	return int(min(asked, fits))
}

func (r *run) connect() *engine.Client {
	e := engine.New(engine.Options{Seed: r.Seed, Ceiling: r.Ceiling})
	e.SetContext(r.ctx)
	return e.Connect()
}

// do runs a command that should not fail.
func (r *run) do(c *engine.Client, args ...string) resp.Value {
	reply := c.Run(args)
	if reply.IsError() {
		r.fail(resp.Error(reply.Str))
	}
	return reply
}

func (r *run) fail(err error) {
	if err != nil {
		r.err = cmp.Or(r.err, r.ctx.Err(), err)
	}
}
