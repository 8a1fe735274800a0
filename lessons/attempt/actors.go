package attempt

import (
	"context"
	"slices"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/actor"
)

// WithCast returns the set-up with actors, who begin afresh in each of its runners.
func (s *Setup) WithCast(cast actor.Cast) *Setup {
	changed := *s
	changed.cast = cast
	return &changed
}

func (r *Runner) bringOn(cast actor.Cast) {
	r.application, r.database, r.rivals = actor.Start(r.engine, cast.Traffic), actor.Open(cast.Rows), slices.Clone(cast.Rivals)
	r.began = r.Now()
}

// Application is the step's traffic, or nil.
func (r *Runner) Application() *actor.Application { return r.application }

// Database is the learner's connection to the step's database, or nil.
func (r *Runner) Database() *actor.Database { return r.database }

// pass is the one way that a runner's clock is moved.
func (r *Runner) pass(d time.Duration) {
	if r.application == nil {
		r.engine.Advance(d)
		return
	}
	r.application.Advance(d)
}

// wake is for a line that will be in the transcript: a replay must wake the application at the same times.
func (r *Runner) wake() {
	if r.application != nil {
		r.application.Wake()
	}
}

// directApplication carries out :app.
func (t *turn) directApplication(args []string) (refusal text.Message) {
	if t.application == nil {
		return text.M("actor.no_application")
	}
	if t.entry.Application = true; len(args) == 0 {
		t.entry.Notes = t.application.Report().Describe()
		return text.Message{}
	}
	var err error
	if t.entry.Notes, err = t.application.Direct(args[0], args[1:], t.rules.Banned); err != nil {
		return text.Of(err)
	}
	return text.Message{}
}

// provoke lets the rivals answer the line that has just run.
func (t *turn) provoke() {
	if t.record == nil || t.torn {
		return
	}
	used := t.record.Ran(func(c *table.Command) bool { return c.Name != "watch" })
	for i := range t.rivals {
		rival := &t.rivals[i]
		if !used || rival.Times == 0 || !t.record.reads[rival.Key] {
			continue
		}
		rival.Times--
		other := t.beside()
		for _, l := range rival.Send {
			other.Run(context.WithoutCancel(t.ctx), l)
			t.entry.Notes = append(t.entry.Notes, text.M("actor.rival_sent", "name", rival.Name, "command", resp.Quote(l.Args...)))
		}
		t.collect()
	}
}

// beside returns a runner with clients of its own, on the same engine and database.
func (r *Runner) beside() *Runner {
	other := newRunner(r.engine)
	other.database = r.database.Connect()
	return other
}
