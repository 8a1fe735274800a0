package tutor

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
)

func say(id string, namesAndValues ...any) text.Message {
	return text.M("tutor."+id, namesAndValues...)
}

// failure puts an error into words, a pack's first problem with its place.
func failure(err error) text.Message {
	if problems := pack.ProblemsOf(err); len(problems) > 0 {
		return say("pack_problem", "file", problems[0].File, "line", problems[0].Line, "what", problems[0].What)
	}
	if refusal, ok := errors.AsType[*line.Refusal](err); ok {
		return refusal.Message
	}
	if errors.Is(err, context.Canceled) {
		return say("stopped")
	}
	return text.Of(err)
}

// tell adds an entry, if there is one, to what this turn gave.
func (s *Session) tell(entry *attempt.Entry) {
	if entry != nil {
		s.outcome.Entries = append(s.outcome.Entries, entry)
	}
}

// remark answers a line in the console, without acting.
func (s *Session) remark(typed string, notes ...text.Message) *attempt.Entry {
	_, client := s.attempt.Runner().Client()
	entry := &attempt.Entry{Line: typed, Client: client, Notes: notes}
	s.attempt.Show(entry)
	s.tell(entry)
	return entry
}

func (s *Session) refuse(typed string, why text.Message) { s.remark(typed, why).Refused = true }

// enter takes one line, and reports whether it ran and so wants grading.
func (s *Session) enter(ctx context.Context, typed string) (ran bool) {
	l, refusal := line.Parse(typed)
	if refusal == nil && l.IsBlank() {
		return false
	}
	s.catchUp()
	if l.IsColon() {
		if known, ok := colon.Lookup(l.Args[0]); ok && !known.Acts {
			s.direct(ctx, known, l)
			return false
		}
	} else if word, ok := bareWord(l); ok {
		s.direct(ctx, word, l)
		return false
	}
	if why := s.overLimit(typed); !why.IsZero() {
		s.refuse("", why)
		return false
	}
	if err := s.barred(); err != nil {
		s.refuse(l.Text, failure(err))
		return false
	}
	if s.stage != nil && s.stage.asking {
		s.guess(ctx, l.Text)
		return false
	}
	if !s.batch && l.Text != "" && !isNudge(l) {
		s.book.Remember(l.Text)
	}
	if refusal != nil {
		s.refuse(l.Text, refusal.Message)
		return false
	}
	kind := attempt.Typed
	if s.stage != nil {
		if next, ok := s.stage.nextScripted(s.attempt); ok && sameCommand(next.Line, l) {
			kind = attempt.Scripted
		}
	}
	return s.run(ctx, l, kind)
}

// bareWord finds the colon line meant by a word that redis-cli keeps for itself.
func bareWord(l line.Line) (colon.Line, bool) {
	if l.IsBlank() {
		return colon.Line{}, false
	}
	switch strings.ToLower(l.Args[0]) {
	case "help", "?":
		return colon.Lookup(":help")
	case "quit", "exit":
		return colon.Lookup(":quit")
	}
	return colon.Line{}, false
}

func sameCommand(a, b line.Line) bool {
	return a.Repeat == b.Repeat && strings.EqualFold(a.Args[0], b.Args[0]) && slices.Equal(a.Args[1:], b.Args[1:])
}

func (s *Session) run(ctx context.Context, l line.Line, kind attempt.Kind) bool {
	r := s.attempt.Runner()
	if s.batch {
		r.KeepReplies, r.Unseen = line.MaxRepeat, true
		s.waitOutBefore(l)
	}
	r.Advise = func(result *engine.Result) text.Message {
		if kind == attempt.Scripted { // the lesson is showing this on purpose
			s.adviser.Follow(r.Engine(), result)
			return text.Message{}
		}
		return s.adviser.Advise(r.Engine(), result)
	}
	if s.exam() != nil {
		r.Advise = nil
	}
	entry := s.attempt.Enter(ctx, l, kind)
	r.Advise = nil
	s.holdPanes(ownTime)
	s.tell(entry)
	if entry.Application {
		s.focus.view = pack.AppView
	}
	if entry.Lab != nil {
		s.focus.view = pack.LabView
		if s.batch {
			entry.Notes = append(entry.Notes, entry.Lab.Charts[0].Describe()...)
		}
	}
	if entry.Command != nil || entry.Filled != "" {
		if s.focus.view == pack.LabView {
			s.focus.view = pack.DataView
		}
		s.focus.key, s.focus.hasKey, s.focus.scroll = entry.Filled, entry.Filled != "", 0
		s.focus.filled = entry.Command == nil
	}
	return !entry.Refused
}

// proceed is a bare Enter: the script's next line or, after a pass, the next step.
func (s *Session) proceed(ctx context.Context) {
	if s.stage == nil {
		return
	}
	s.catchUp()
	if next, ok := s.stage.nextScripted(s.attempt); ok {
		s.run(ctx, next.Line, attempt.Scripted)
		s.judge(ctx)
	} else if exam := s.exam(); s.stage.passed || exam != nil && exam.Answered {
		if err := s.move(ctx, 1); err != nil {
			s.refuse("", failure(err))
		}
	}
}

// guess takes an answer to a prediction, and starts the script once it is right.
// Enter runs the rest a line at a time, so that each one's picture and cost can be seen.
func (s *Session) guess(ctx context.Context, typed string) {
	st, guess := s.stage, typed
	if choices := st.plan.Words(s.lang).Choices; st.plan.Answer != "" {
		guess = strings.ToLower(strings.Trim(width.Narrow.String(typed), "(). "))
		if len(guess) == 1 && guess >= "1" && guess <= "9" {
			guess = pack.Letter(int(guess[0] - '1'))
		}
		if last := pack.Letter(len(choices) - 1); len(guess) != 1 || guess < "a" || guess > last {
			s.refuse(typed, say("pick_a_letter", "last", last))
			return
		}
	} else if st.plan.Ask != pack.AskReply {
		guess = width.Narrow.String(typed)
		if _, ok := colon.Count(guess); !ok {
			s.refuse(typed, say("type_a_number"))
			return
		}
	}
	s.attempt.Log(attempt.Event{Kind: attempt.Guessed, Text: guess})
	if !s.judge(ctx) {
		return
	}
	if st.asking {
		s.noteWrongGuess(guess)
	}
	switch reviews := st.plan.Kind == pack.Review; {
	case st.asking && st.plan.Lesson.Exam:
		s.remark(typed, text.M("exam.answered"))
		return
	case st.asking && reviews:
		s.remark(typed, say("review_wrong"))
		return
	case st.asking:
		s.remark(typed, say("guess_wrong"))
		return
	case reviews && !s.batch: // its script tells a story, so Enter runs it a line at a time
		s.remark(typed, say("review_right"))
		return
	}
	s.remark(typed, say("guess_right"))
	for next, ok := st.nextScripted(s.attempt); ok && ctx.Err() == nil && s.run(ctx, next.Line, attempt.Scripted) && s.batch; {
		next, ok = st.nextScripted(s.attempt)
	}
	s.judge(ctx)
}

// isNudge is true of the line that an arrow key sends in a lab, which is not worth recalling.
func isNudge(l line.Line) bool {
	return len(l.Args) == 3 && l.Args[0] == ":lab" && (l.Args[2] == lab.Next || l.Args[2] == lab.Back)
}
