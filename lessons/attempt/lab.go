package attempt

import (
	"context"

	"kvtutor/content/text"
	"kvtutor/lessons/lab"
)

// InLab returns the set-up with a lab open.
func (s *Setup) InLab(x lab.Experiment) *Setup {
	changed := *s
	changed.experiment = x
	return &changed
}

// changeLab only changes the settings, so that a replay runs no experiment but the last.
func (t *turn) changeLab(words []string) (refusal text.Message) {
	x, err := t.experiment.Apply(words...)
	if err != nil {
		return text.Of(err)
	}
	t.experiment, t.inLab = x, true
	return text.Message{}
}

// Experiment is the open lab with its settings, or the zero Experiment.
func (r *Runner) Experiment() lab.Experiment { return r.experiment }

// Bench runs labs in the memory that the runner's own data leaves.
func (r *Runner) Bench(ctx context.Context) lab.Bench {
	const leastShare = 8
	o := r.engine.Options()
	return lab.Bench{
		Seed: o.Seed, Ceiling: max(o.Ceiling-r.engine.Footprint(), o.Ceiling/leastShare),
		Alone: r.setups.Alone, Memory: &r.setups.labs,
		Progress: func(what text.Message, done, total int64) { Report(ctx, Progress{what, done, total}) },
	}
}

// runLab brings the report up to date with the settings.
func (s *state) runLab(ctx context.Context) error {
	x := s.runner.experiment
	if x.Lab == nil || s.lab != nil && s.lab.Experiment == x {
		return nil
	}
	report, err := s.runner.Bench(ctx).Run(ctx, x)
	if err == nil {
		s.lab = report
	}
	return err
}

// showLab answers a :lab line with its figures. If the experiment cannot be finished, the line is taken back.
func (a *Attempt) showLab(ctx context.Context, entry *Entry, before lab.Experiment) {
	if err := a.runLab(ctx); err != nil {
		why := text.Of(err)
		if ctx.Err() != nil {
			why = text.M("lab.stopped")
		}
		a.runner.experiment, entry.Refused, entry.Notes = before, true, []text.Message{why}
		return
	}
	entry.Lab, entry.Notes = a.lab, []text.Message{a.lab.Since(before)}
	if !a.lab.Scaled.IsZero() {
		entry.Notes = append(entry.Notes, a.lab.Scaled)
	}
}

// Lab is the open lab's report, or nil.
func (a *Attempt) Lab() *lab.Report { return a.lab }
