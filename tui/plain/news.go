package plain

import (
	"context"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/actor"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/console"
)

// heard is what the learner has been told, so that nothing is said twice.
type heard struct {
	notices []string
	place   string // empty until something is open
	lesson  string
	step    *tutor.Step
	offer   string // what Enter was last said to do
	warning string
	// entry is the console's last entry, and command the last that ran one.
	entry, command *attempt.Entry
	picture        []string
	lab            *lab.Report
	application    *actor.Report
	move           int // how many of the last command's moves
}

func placeOf(shot *tutor.Snapshot) string {
	if shot.Step == nil {
		return ":sandbox"
	}
	return shot.Step.Lesson + "/" + shot.Step.ID
}

// news says what has changed since the learner last heard.
func (s *sitting) news(ctx context.Context, t turn) {
	shot, h := s.session.Snapshot(), &s.heard
	if shot.Lang != s.kit.Words.Lang() {
		s.speak(shot.Lang)
		h.step, h.lesson = nil, ""
	}
	if warning := s.kit.Words.Say(shot.Warning); warning != h.warning {
		h.warning = warning
		s.say(shot.Warning)
	}
	if place := placeOf(shot); place != h.place {
		*h = heard{place: place, lesson: h.lesson, warning: h.warning, command: shot.Last}
		s.arrive(ctx, shot)
	} else {
		for _, entry := range s.fresh(shot, t) {
			s.entry(entry, t)
		}
		if t.entered {
			s.picture(ctx, shot, t)
		}
		if shot.Step != nil {
			s.task(shot, t)
		}
	}
	s.notices(shot)
	if n := len(shot.Console); n > 0 {
		h.entry = shot.Console[n-1]
	}
	if shot.Last != h.command {
		h.command, h.move = shot.Last, 0
	}
}

// fresh is the entries not yet told. An undo makes the whole console anew, but only its remark is news.
func (s *sitting) fresh(shot *tutor.Snapshot, t turn) []*attempt.Entry {
	at := slices.Index(shot.Console, s.heard.entry)
	if t.asked == "undo" || t.asked == "reset" || at < 0 && len(t.Entries) > 0 {
		return t.Entries
	}
	return shot.Console[at+1:]
}

func (s *sitting) entry(e *attempt.Entry, t turn) {
	announced := t.typed == "" && len(t.Entries) > 0 && e.Line != "" && s.heard.offer == s.offerToRun(e.Line)
	if step := s.heard.step; step != nil && step.Asking && slices.Equal(step.Script, []string{e.Line}) {
		announced = true // it was the question
	}
	switch {
	case e.Outsider != 0:
		s.write(s.kit.Words.T("live.marker", "id", e.Outsider) + "> " + e.Line)
	case e.Line != "" && e.Line != t.typed && !announced:
		s.say(text.M("plain.running", "line", e.Line))
	}
	s.replies(e, false)
	if e.Lab == nil || s.heard.lab != nil && s.heard.lab.Experiment != e.Lab.Experiment { // or else the whole chart follows
		s.say(e.Notes...)
	}
	if e.Outsider == 0 {
		s.say(costOf(e))
	}
}

func (s *sitting) replies(e *attempt.Entry, unfolded bool) {
	const page, longestFolded = 1000, 2000
	look := console.Look{Words: s.kit.Words, Width: longestFolded, Unfolded: unfolded}
	if unfolded {
		look.Width = unwrapped
	}
	log := console.Log{}.With(console.Prepare([]*attempt.Entry{{Replies: e.Replies}}, nil), look)
	for from := 0; from < log.Len(); from += page {
		for _, row := range log.Rows(from, min(from+page, log.Len())) {
			s.write(row.String())
		}
	}
}

func amount(unit string, n int64) text.Message {
	return text.M("unit."+unit, "count", text.Number(n))
}

// costOf is the little that is worth hearing after every line. :cost has the rest.
func costOf(e *attempt.Entry) text.Message {
	steps := e.Cost.Steps.Total()
	switch {
	case e.Cost.RoundTrips > 1:
		return text.M("plain.cost_trips", "steps", amount("steps", steps), "trips", amount("round_trips", e.Cost.RoundTrips))
	case steps == 0:
		return text.Message{}
	case e.Formula.IsZero():
		return text.M("plain.cost", "steps", amount("steps", steps))
	}
	return text.M("plain.cost_formula", "steps", amount("steps", steps), "formula", e.Formula.String())
}

// notices says those of the snapshot, and an exam's time, whenever they change.
func (s *sitting) notices(shot *tutor.Snapshot) {
	notices := slices.Clip(shot.Notices)
	if shot.Exam != nil && shot.Exam.Left > 0 {
		notices = append(notices, shot.Exam.Clock())
	}
	var said []string
	for _, notice := range notices {
		if said = append(said, s.kit.Words.Say(notice)); !slices.Contains(s.heard.notices, said[len(said)-1]) {
			s.say(notice)
		}
	}
	s.heard.notices = said
}
