package tui

import (
	"cmp"
	"context"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"kvtutor/content/text"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/console"
	"kvtutor/tui/markdown"
	"kvtutor/tui/pane"
)

// frame is a snapshot with everything slow about drawing it already done.
type frame struct {
	*tutor.Snapshot
	number  int // later frames have higher numbers
	kit     pane.Kit
	entries []*console.Entry
}

// preparer makes frames, for any goroutine but the model's.
type preparer struct {
	session *tutor.Session
	shared  map[text.Lang]*text.Catalog
	mu      sync.Mutex
	last    frame
}

func (p *preparer) frame() frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.session.Snapshot()
	if s == p.last.Snapshot {
		return p.last
	}
	kit := p.last.kit
	if kit.Words.Lang() != s.Lang {
		kit = newKit(s.Lang, p.shared)
	}
	kit.Prepare(s)
	p.last = frame{s, p.last.number + 1, kit, console.Prepare(s.Console, p.last.entries)}
	return p.last
}

func newKit(lang text.Lang, shared map[text.Lang]*text.Catalog) pane.Kit {
	return pane.Kit{Words: cmp.Or(shared[lang], text.New(lang)), Markdown: &markdown.Cache{}}
}

// job is one call on the session. Jobs run one at a time, in the order asked for.
type job struct {
	run func(context.Context) result
	// quiet is for a job that the learner did not ask for, which Ctrl+C leaves alone.
	quiet bool
}

// result is what a job has to tell the model.
type result struct {
	tutor.Outcome
	page    *pane.Page
	history []string
	opened  bool
	err     error
}

// The model's messages.
type (
	changed  frame
	finished struct {
		result
		frame frame
	}
	ticked struct{}
)

// queue is the jobs that are running and waiting.
type queue struct {
	jobs []job              // the first one runs if stop is set
	stop context.CancelFunc // ends the running job
}

func (m *model) enqueue(run func(context.Context) result) {
	m.queue.jobs = append(m.queue.jobs, job{run: run})
}

// enter sends text to the session, as if it had been typed.
func (m *model) enter(typed string) {
	session, preparer := m.session, m.preparer
	m.enqueue(func(ctx context.Context) result {
		r := result{Outcome: session.Enter(ctx, typed)}
		if r.Request == tutor.ShowHelp {
			kit := preparer.frame().kit
			r.page = kit.Help(r.Topic, keyTerms(kit.Words))
		}
		return r
	})
}

// startJob starts the next job if none is running.
func (m *model) startJob() tea.Cmd {
	if m.queue.stop != nil || len(m.queue.jobs) == 0 {
		return nil
	}
	ctx, stop := context.WithCancel(m.ctx)
	m.queue.stop = stop
	run, preparer := m.queue.jobs[0].run, m.preparer
	return func() tea.Msg {
		defer stop()
		r := run(ctx)
		return finished{r, preparer.frame()}
	}
}

// interrupt stops what the learner asked for, and reports whether there was any such thing.
func (m *model) interrupt() bool {
	q, asked := &m.queue, false
	var kept []job
	for i, j := range q.jobs {
		running := i == 0 && q.stop != nil
		if running && !j.quiet {
			q.stop()
		}
		if running || j.quiet {
			kept = append(kept, j)
		}
		asked = asked || !j.quiet
	}
	q.jobs = kept
	if !asked && m.frame.Prompt.Blocked {
		m.quietly(func(s *tutor.Session) { s.Cancel() })
		return true
	}
	return asked
}

// watch waits for the session's next snapshot.
func (m *model) watch() tea.Cmd {
	ctx, preparer := m.ctx, m.preparer
	return func() tea.Msg {
		select {
		case <-ctx.Done():
			return nil
		case <-preparer.session.Changed():
			return changed(preparer.frame())
		}
	}
}

// startTimer asks for a tick only while time alone can change the screen, so an idle tutor sleeps.
func (m *model) startTimer() tea.Cmd {
	if m.timing || !m.frame.Clock.Ticking || len(m.queue.jobs) > 0 {
		return nil
	}
	m.timing = true
	if m.options.Still {
		return m.after(time.Second, ticked{})
	}
	return m.after(time.Second/4, ticked{})
}

func (m *model) tick() {
	m.timing = false
	m.quietly(func(s *tutor.Session) { s.Tick() })
}

// quietly queues a call that changes only what is shown.
func (m *model) quietly(call func(*tutor.Session)) {
	session := m.session
	m.queue.jobs = append(m.queue.jobs, job{quiet: true, run: func(context.Context) result { call(session); return result{} }})
}

// after sends a message later, unless the program has ended by then.
func (m *model) after(wait time.Duration, msg tea.Msg) tea.Cmd {
	ctx := m.ctx
	return func() tea.Msg {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
			return msg
		}
	}
}
