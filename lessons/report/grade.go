package report

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
)

// The default and the most for Options.AttemptSteps.
const (
	DefaultAttemptSteps = 20_000_000
	MaxAttemptSteps     = 100 * DefaultAttemptSteps
)

// The limits of a replay. An attempt that passes one is cut short there, and keeps what it had earned.
const (
	// attemptTime is only for work that counts no steps, such as a lab's.
	attemptTime = time.Minute
	// A file is refused once it has so many attempts cut short, or has taken the steps of so many in all.
	fileCuts     = 2
	fileAttempts = 5
	// The ceiling on memory is always shared out between so many replays, so that no grade depends on the machine.
	maxReplays = 4
)

// Options say how to grade. The zero value is usable.
type Options struct {
	// Hosted is for transcripts that a room kept. No learner's work is then refused.
	Hosted bool
	// AttemptSteps bounds the replay of one attempt. What a room has let through once gets the most.
	AttemptSteps int64
	// Ceiling bounds the real memory of all replays together, in bytes.
	Ceiling int64
	// Each and StepLimit, if set, are the limits of one engine and of one command.
	// A room gives its own, so that a line which met one there meets it again.
	Each, StepLimit int64
	// Progress is told how many steps of how many have been graded. Calls take turns.
	Progress func(done, total int)
}

// marking is one learner's work while it is graded.
type marking struct {
	Work
	byStep      map[string][]*attempt.Transcript
	outcomes    []outcome
	cuts, steps atomic.Int64
}

func (m *marking) endless(o Options) bool {
	return !o.Hosted && (m.cuts.Load() >= fileCuts || m.steps.Load() > fileAttempts*o.AttemptSteps)
}

// Grade replays each learner's work on a pack, under an exam's rules if it is
// one. It fails only for a mistake in the pack or the end of the context.
func Grade(ctx context.Context, p *pack.Pack, work []Work, o Options) (*Report, error) {
	hash, err := p.Hash()
	if err != nil {
		return nil, err
	}
	if o.AttemptSteps = cmp.Or(o.AttemptSteps, DefaultAttemptSteps); o.Hosted {
		o.AttemptSteps = MaxAttemptSteps
	}
	r := &Report{Pack: p.ID, Exam: p.IsExam(), Hosted: o.Hosted}
	r.Steps, _ = p.Graded() // Hash has read them
	for _, step := range r.Steps {
		for _, skill := range step.Skills {
			if !slices.Contains(r.Skills, skill) {
				r.Skills = append(r.Skills, skill)
			}
		}
	}
	markings := make([]*marking, len(work))
	for i, w := range work {
		m := &marking{Work: w, byStep: map[string][]*attempt.Transcript{}, outcomes: make([]outcome, len(r.Steps))}
		for _, t := range w.Transcripts {
			m.byStep[t.Step] = append(m.byStep[t.Step], t)
		}
		markings[i] = m
	}
	if err := r.replayAll(ctx, markings, o); err != nil {
		return nil, err
	}
	for _, m := range markings {
		if m.endless(o) {
			r.Refused = append(r.Refused, Refusal{cmp.Or(m.File, m.Name), say("endless")})
			continue
		}
		l := Learner{Name: m.Name, File: m.File, Flags: r.flags(m, hash, work)}
		for _, o := range m.outcomes {
			l.Results = append(l.Results, o.Result)
		}
		r.Learners = append(r.Learners, l)
	}
	return r, nil
}

// replayAll takes one step at a time for all learners, so that each set-up is built once.
func (r *Report) replayAll(ctx context.Context, markings []*marking, o Options) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	setups := &attempt.Setups{
		Ceiling:   cmp.Or(o.Each, cmp.Or(o.Ceiling, core.DefaultCeiling)/maxReplays),
		StepLimit: cmp.Or(o.StepLimit, o.AttemptSteps), Keep: 4 * maxReplays,
	}
	// Once a file is sure to be refused, its other replays end too.
	contexts, refuse := make([]context.Context, len(markings)), make([]context.CancelCauseFunc, len(markings))
	for i := range markings {
		contexts[i], refuse[i] = context.WithCancelCause(ctx)
	}
	var next atomic.Int64
	var telling sync.Mutex
	var working sync.WaitGroup
	done, total := 0, len(r.Steps)*len(markings)
	for range min(runtime.GOMAXPROCS(0), maxReplays) {
		working.Go(func() {
			replayer := replayer{setups: setups, options: o}
			for job := int(next.Add(1) - 1); job < total && ctx.Err() == nil; job = int(next.Add(1) - 1) {
				at, who := job/len(markings), job%len(markings)
				m := markings[who]
				if err := replayer.mark(contexts[who], r.Steps[at], m, &m.outcomes[at]); m.endless(o) {
					refuse[who](nil)
				} else if err != nil {
					fail(err)
				}
				telling.Lock()
				if done++; o.Progress != nil {
					o.Progress(done, total)
				}
				telling.Unlock()
			}
		})
	}
	working.Wait()
	return context.Cause(ctx)
}

func (r *Report) flags(m *marking, hash string, all []Work) (flags []text.Message) {
	var changed, unearned, cut []string
	for i, o := range m.outcomes {
		step := r.Steps[i]
		if slices.ContainsFunc(m.byStep[step.Place()], func(t *attempt.Transcript) bool { return t.Hash != step.Hash }) {
			changed = append(changed, step.Place())
		}
		if o.cut {
			cut = append(cut, step.Place())
		} else if !o.Passed && (o.claimed || slices.Contains(m.Claims, step.Place())) {
			unearned = append(unearned, step.Place())
		}
	}
	switch {
	case m.Pack != "" && m.Pack != r.Pack:
		flags = append(flags, say("other_pack", "theirs", plain(m.Pack), "ours", r.Pack))
	case changed != nil:
		flags = append(flags, say("changed_steps", "steps", some(changed)))
	case m.PackHash != "" && m.PackHash != hash:
		flags = append(flags, say("other_version"))
	}
	ours := strconv.Itoa(engine.Version)
	if at := slices.IndexFunc(m.Transcripts, func(t *attempt.Transcript) bool { return t.Engine != ours }); at >= 0 {
		flags = append(flags, say("other_engine", "theirs", plain(m.Transcripts[at].Engine), "ours", ours))
	}
	if seed := tutor.ExamSeed("", m.Name); r.Exam && !r.Hosted && slices.ContainsFunc(m.Transcripts, func(t *attempt.Transcript) bool { return t.Seed != seed }) {
		flags = append(flags, say("other_data"))
	}
	if unearned != nil {
		flags = append(flags, say("unearned", "steps", some(unearned)))
	}
	if cut != nil {
		flags = append(flags, say("cut_short", "steps", some(cut)))
	}
	if at := slices.IndexFunc(all, func(w Work) bool { return strings.EqualFold(w.Name, m.Name) && w.File != m.File }); at >= 0 {
		flags = append(flags, say("same_name", "file", plain(all[at].File)))
	}
	return flags
}
