package plain

import (
	"context"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
)

// arrive introduces a step or the sandbox.
func (s *sitting) arrive(ctx context.Context, shot *tutor.Snapshot) {
	s.write("")
	if s.introduce(shot); shot.Step == nil {
		return
	}
	if last := shot.Last; last != nil {
		s.say(text.M("plain.resumed", "line", last.Line))
	}
	s.picture(ctx, shot, turn{})
	s.task(shot, turn{})
}

// introduce says the task as it stands before anything is done.
func (s *sitting) introduce(shot *tutor.Snapshot) {
	step := shot.Step
	switch {
	case shot.Traffic != nil:
		s.rows(s.kit.Task(shot, unwrapped, unwrapped, unwrapped).Lines)
		return
	case step == nil:
		s.paragraphs(s.kit.Words.T("plain.sandbox"))
		return
	case step.Lesson != s.heard.lesson:
		s.say(text.M("plain.lesson", "title", step.LessonTitle))
	}
	s.say(text.M("plain.step", "number", step.Number, "of", step.Of, "kind", text.M("task.kind_"+string(step.Kind)), "title", step.Title))
	s.paragraphs(step.Task)
	s.heard.lesson, s.heard.step, s.heard.offer = step.Lesson, &tutor.Step{Asking: step.Asking}, ""
	if step.Asking {
		s.code(step.Script)
		for _, choice := range step.Choices {
			s.say(text.M("plain.choice", "letter", choice.Letter, "text", prose(choice.Text)))
		}
	}
}

func (s *sitting) code(lines []string) {
	for _, l := range lines {
		s.write("  " + l)
	}
}

// task says how the step has moved on, or all of it if none has been heard.
func (s *sitting) task(shot *tutor.Snapshot, t turn) {
	if s.heard.step == nil {
		if s.introduce(shot); shot.Step == nil {
			return
		}
	}
	step, before := shot.Step, s.heard.step
	s.heard.step = step
	if !step.Passed {
		s.checks(step, before, t.entered)
	}
	for i, hint := range step.Hints {
		if i >= len(before.Hints) && (!step.Passed || t.asked == "hint") {
			s.say(text.M("plain.hint", "number", i+1, "of", len(step.Hints)+step.HintsLeft, "text", prose(hint)))
		}
	}
	if step.Passed && !before.Passed && step.Kind.Practical() {
		s.say(text.M("cli.passed"))
	}
	if !step.Debrief.IsZero() && before.Debrief.IsZero() {
		s.say(step.Debrief)
	}
	asked := t.asked == "solution"
	if step.Solution != nil && (asked || before.Solution == nil) {
		s.solution(step, t)
	}
	if step.Explanation != "" && (asked || before.Explanation == "") {
		s.paragraphs(step.Explanation)
	}
	// A bare Enter that does nothing deserves to hear what would.
	idle := t.entered && t.typed == "" && len(t.Entries) == 0 && t.Request == tutor.NoRequest
	if offer := s.offer(step); offer != s.heard.offer || idle || step.Ran != before.Ran {
		if s.heard.offer = offer; offer != "" {
			s.write(offer)
		} else if idle {
			s.say(text.M("plain.idle"))
		}
	}
}

func (s *sitting) checks(step, before *tutor.Step, entered bool) {
	for i, c := range step.Checks {
		now, was := s.standing(c, step.Tried), ""
		taught := slices.ContainsFunc(step.Checks[:i], func(other tutor.Check) bool { return other.Teaching == c.Teaching })
		if i < len(before.Checks) {
			if !entered && c.Passed == before.Checks[i].Passed { // a running clock changes figures every second
				continue
			}
			was, taught = s.standing(before.Checks[i], before.Tried), taught || before.Checks[i].Teaching == c.Teaching
		}
		// A question's answer gets its verdict in the console.
		if now != was && step.Kind.Practical() {
			s.write(now)
		}
		if step.Tried && !c.Open && !c.Passed && !taught {
			s.paragraphs(c.Teaching)
		}
	}
}

// standing says how the attempt stands against a check.
func (s *sitting) standing(c tutor.Check, tried bool) string {
	id, remark := "plain.unmet", check.Remark(c.Detail, c.Expected, c.Actual)
	switch {
	case !tried || c.Open || c.Pending:
		id = "plain.goal"
	case c.Passed:
		id = "plain.met"
	case !remark.IsZero():
		id = "plain.unmet_because"
	}
	return s.kit.Words.T(id, "check", c.Name, "remark", remark)
}

// solution leaves out a model answer that the learner has just typed, and costs that are the same.
func (s *sitting) solution(step *tutor.Step, t turn) {
	switch lines := step.Solution.Lines; {
	case len(lines) == 1 && !strings.EqualFold(lines[0], t.typed):
		s.say(text.M("plain.model_answer", "line", lines[0]))
	case len(lines) > 1:
		s.say(text.M("plain.model_lines"))
		s.code(lines)
	}
	if step.Passed && step.Kind != pack.Lab && step.Cost != step.Solution.Cost && step.Cost.RoundTrips > 0 {
		s.say(text.M("plain.compared", "yours", counted(step.Cost), "model", counted(step.Solution.Cost)))
	}
}

func counted(c attempt.Cost) text.Message {
	return text.M("cli.cost", "steps", amount("steps", c.Steps.Total()), "trips", amount("round_trips", c.RoundTrips), "bytes", amount("reply_bytes", c.ReplyBytes))
}

// offer is what to do next, where the task does not say.
func (s *sitting) offer(step *tutor.Step) string {
	switch words := s.kit.Words; {
	case !step.Asking && step.Ran < len(step.Script):
		return s.offerToRun(step.Script[step.Ran])
	case step.Passed && step.Final:
		return words.T("plain.finished")
	case step.Passed:
		return words.T("plain.next")
	case step.Asking && len(step.Choices) > 0:
		return words.T("plain.ask_letter")
	case step.Asking:
		return words.T("plain.ask_answer")
	}
	return ""
}

func (s *sitting) offerToRun(l string) string { return s.kit.Words.T("screen.ask_run", "line", l) }
