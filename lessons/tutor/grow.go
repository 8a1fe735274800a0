package tutor

import (
	"context"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/growth"
	"kvtutor/lessons/pack"
)

// grower keeps the growth chart in step with what the learner does.
type grower struct {
	// pinned are lines to chart in place of the last command, until another runs.
	pinned  [][]string
	recent  int // otherwise, how many of the latest commands to chart
	largest int
	// after is the last command as it was when the chart was asked for.
	after   *attempt.Entry
	charted subject
	cancel  context.CancelFunc
}

// subject tells one chart from another. The zero subject is no chart.
type subject struct {
	attempt *attempt.Attempt
	last    *attempt.Entry
	lesson  bool
}

// grow takes ":grow [million] [COMMAND…] [vs [COMMAND…]]".
func (s *Session) grow(ctx context.Context, known colon.Line, args []string) error {
	asked := grower{recent: 1, largest: growth.Usual, after: s.attempt.Last(), cancel: s.grower.cancel}
	if len(args) > 0 && strings.EqualFold(args[0], "million") {
		asked.largest, args = growth.Million, args[1:]
	}
	switch vs := slices.IndexFunc(args, func(word string) bool { return strings.EqualFold(word, "vs") }); {
	case len(args) == 0:
	case vs < 0:
		asked.pinned = [][]string{args}
	case len(args) == 1:
		asked.recent = 2
	case vs == 0 || vs == len(args)-1:
		return &text.Error{Message: known.Misuse()}
	default:
		asked.pinned = [][]string{args[:vs], args[vs+1:]}
	}
	s.grower = asked
	if !s.batch {
		s.focus.view = pack.GrowView
		return nil
	}
	s.remark("", s.planChart(s.growthSubject()).Measure(ctx, s.scratchLimits(), asked.largest, func(*growth.Chart) {}).Describe()...)
	return nil
}

// growthSubject prefers the lesson's own lines, unless they would give an answer away.
func (s *Session) growthSubject() subject {
	g, st, last := &s.grower, s.stage, s.attempt.Last()
	if last != g.after {
		g.pinned, g.recent, g.after = nil, 1, last
	}
	if st != nil && len(st.plan.Grow) > 0 && g.pinned == nil && (st.passed && !st.plan.Lesson.Exam || !st.plan.Kind.Graded()) {
		if tally := s.attempt.Tally(); st.plan.Kind == pack.Exercise || tally.Lines == tally.Scripted {
			return subject{attempt: s.attempt, lesson: true}
		}
	}
	return subject{attempt: s.attempt, last: last}
}

func (s *Session) planChart(of subject) *growth.Chart {
	client, _ := s.attempt.Runner().Client()
	e, lines := client.Engine(), s.grower.pinned
	if of.lesson {
		for _, l := range s.stage.plan.Grow {
			lines = append(lines, l.Args)
		}
		e = s.beforeDeletions(e, lines)
	}
	var plans []growth.Plan
	for _, args := range lines {
		plan, err := growth.Of(e, client.DB, args)
		if err != nil {
			return &growth.Chart{Instead: text.Of(err)}
		}
		plans = append(plans, plan)
	}
	for _, entry := range slices.Backward(s.attempt.Console()) {
		if lines != nil || len(plans) == s.grower.recent {
			break
		}
		if entry.Result == nil || entry.Result.Reply.IsError() || entry.Result.Queued {
			continue
		}
		// A command such as PING has no curve, so the one before it keeps the chart.
		if plan, err := growth.For(e, *entry.Result); err == nil {
			plans = slices.Insert(plans, 0, plan)
		}
	}
	if len(plans) == 0 {
		return &growth.Chart{Instead: text.M("growth.nothing_yet")}
	}
	return growth.Pending(plans...)
}

// beforeDeletions is the step's starting data if a key of these lines may have gone since, and otherwise e.
func (s *Session) beforeDeletions(e *engine.Engine, lines [][]string) *engine.Engine {
	gone := slices.ContainsFunc(lines, func(args []string) bool {
		command := table.Find(args...)
		return command != nil && slices.ContainsFunc(command.Keys(args), func(at int) bool { return !e.Describe(0, args[at]).Exists() })
	})
	if !gone || s.attempt.Tally().Lines == 0 {
		return e
	}
	start, err := s.stage.grader.Setup().Start(context.Background())
	if err != nil {
		return e
	}
	return start.Engine()
}

func (s *Session) scratchLimits() engine.Options {
	own := s.attempt.Runner().Engine().Options()
	return engine.Options{Ceiling: own.Ceiling, StepLimit: own.StepLimit}
}

// followGrowth starts measuring, in the background, whatever the growth view should now show.
func (s *Session) followGrowth() {
	g := &s.grower
	var wanted subject
	if s.focus.view == pack.GrowView {
		wanted = s.growthSubject()
	}
	if wanted == g.charted && wanted != (subject{}) {
		return
	}
	if g.charted = wanted; g.cancel != nil {
		g.cancel()
	}
	if wanted == (subject{}) {
		s.board.showChart(nil, nil)
		return
	}
	chart, limits, largest := s.planChart(wanted), s.scratchLimits(), max(g.largest, growth.Usual)
	ctx, cancel := context.WithCancel(context.Background())
	g.cancel = cancel
	show := s.board.showChart(chart, cancel)
	s.background(ctx, func(ctx context.Context) { chart.Measure(ctx, limits, largest, show) })
}

// showChart puts up a chart in place of any other, and returns the way to bring it up to date.
func (b *board) showChart(chart *growth.Chart, cancel context.CancelFunc) func(*growth.Chart) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.chart, b.stopChart = chart, cancel
	return func(next *growth.Chart) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.chart == chart {
			shot := *b.snapshot.Load()
			b.chart, chart = next, next
			b.post(&shot)
		}
	}
}
