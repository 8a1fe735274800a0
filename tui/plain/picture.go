package plain

import (
	"context"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/actor"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/scene"
	"kvtutor/lessons/tutor"
)

// picture puts the data pane into words: all of it when asked, and otherwise what a command has made new.
func (s *sitting) picture(ctx context.Context, shot *tutor.Snapshot, t turn) {
	asked, ran := t.asked == string(shot.View), shot.Last != s.heard.command && t.asked != "undo"
	s.application(shot.Application)
	switch {
	case shot.View == pack.AppView:
	case shot.View == pack.LabView:
		if asked || shot.Lab != s.heard.lab {
			s.lab(shot.Lab, asked || shot.Step == nil || shot.Step.Kind.Practical())
		}
	case t.asked == "data":
		s.describe(scene.Describe(shot.Scene.Data...), true)
	case t.asked == "xray":
		s.describe(scene.Describe(shot.Scene.XRay...), true)
	case shot.View == pack.GrowView:
		if asked || ran || !t.entered {
			s.growth(ctx, asked)
		}
	case ran || !t.entered:
		s.describe(gist(shot, ran), false)
	}
}

// application says how a drill's application is faring, at first and when it falls ill, recovers or pauses.
func (s *sitting) application(now *actor.Report) {
	before := s.heard.application
	switch s.heard.application = now; {
	case now == nil:
	case before == nil:
		s.say(now.Describe()...)
	case now.Health() != before.Health():
		s.say(now.Describe()[0])
	case now.Resting && !before.Resting:
		s.say(text.M("actor.resting"))
	}
}

// gist is an X-ray's captions. The data would mostly repeat the command and its reply, so of that it is only the news.
func gist(shot *tutor.Snapshot, ran bool) (said []text.Message) {
	if shot.View == pack.XRayView {
		for _, panel := range shot.Scene.XRay[:min(len(shot.Scene.XRay), 1)] {
			panel.Picture = nil
			said = scene.Describe(panel)
		}
		return said
	}
	for _, panel := range shot.Scene.Data {
		if ran && panel.News {
			said = append(said, panel.Caption[0])
		}
	}
	return said
}

// describe says the sentences that the picture before did not have, or all.
func (s *sitting) describe(sentences []text.Message, all bool) {
	var now []string
	for _, m := range sentences {
		said := s.kit.Words.Say(m)
		if now = append(now, said); said != "" && (all || !slices.Contains(s.heard.picture, said)) {
			s.write(said)
		}
	}
	s.heard.picture = now
}

// growth waits for the chart, which is measured in the background.
func (s *sitting) growth(ctx context.Context, asked bool) {
	s.work(ctx, func(ctx context.Context) {
		for stopped := ctx.Done(); !s.session.Snapshot().Growth.Done(); {
			select {
			case <-s.session.Changed():
			case <-stopped:
				stopped = nil
				s.session.Cancel()
			}
		}
	})
	chart := s.session.Snapshot().Growth
	if !asked && len(chart.Curves) == 0 {
		return
	}
	// Two curves may share a sentence, so a chart is said whole or not at all.
	sentences := chart.Describe()
	same := slices.EqualFunc(sentences, s.heard.picture, func(m text.Message, said string) bool { return s.kit.Words.Say(m) == said })
	s.describe(sentences, asked || !same)
}

// lab says a chart that is new or asked for, after the settings if the learner is to change them.
// When a setting only moves the chart, the line's own note says how.
func (s *sitting) lab(report *lab.Report, changes bool) {
	x, chart, before := report.Experiment, report.Charts[0], s.heard.lab
	s.heard.lab = report
	whole := before == nil || before.Experiment == x || before.Experiment.Lab != x.Lab
	if whole && changes {
		for _, name := range x.Free() {
			s.say(text.M("plain.setting", "name", name, "value", x.Value(name), "about", x.Lab.About(name)))
		}
		s.say(text.M("plain.lab_how", "name", x.Free()[0]))
	}
	if whole || before.Charts[0].Title.ID != chart.Title.ID {
		sentences := chart.Describe()
		if sentences[0] = text.M("plain.chart", "title", sentences[0]); chart.Plot != nil {
			sentences = slices.Insert(sentences, 1, text.M("plain.axes", "y", chart.Plot.Y.Name, "x", chart.Plot.X.Name))
		}
		s.say(sentences...)
	}
}
