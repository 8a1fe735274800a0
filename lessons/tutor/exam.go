package tutor

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"kvtutor/content/text"
	"kvtutor/lessons/progress"
)

// ExamSeed is the seed of one learner's exam. Without the secret, nobody can
// work out another's data. Letter case and spacing in the name do not matter.
func ExamSeed(secret, learner string) uint64 {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(cases.Fold().String(strings.Join(strings.Fields(norm.NFKC.String(learner)), " "))))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}

// Exam is how an exam stands.
type Exam struct {
	// Left is the time that remains, or 0 if there is no limit or it is Over.
	Left time.Duration
	Over bool
	// Answered is true once the open step takes no more answers.
	Answered bool
}

// exam is nil in practice. Time runs from the first look at a step, also while the learner is away.
func (s *Session) exam() *Exam {
	if s.pack == nil || !s.pack.IsExam() {
		return nil
	}
	exam := new(Exam)
	if st := s.stage; st != nil && st.plan.Kind.Graded() {
		exam.Answered = st.passed || len(s.attempt.Tally().Guesses) > 0
	}
	if began, ok := s.examBegan(); ok && s.timeLimit > 0 {
		exam.Left = max(began.Add(s.timeLimit).Sub(s.now()), 0)
		exam.Over = exam.Left == 0
	}
	return exam
}

func (s *Session) examBegan() (time.Time, bool) {
	began, err := strconv.ParseInt(s.book.Get(progress.ExamBegan), 10, 64)
	if err != nil {
		return time.Time{}, false
	}
	return time.UnixMilli(began), true
}

// beginExam starts the time. Outside a room, an exam that is opened again keeps the limit that it had.
func (s *Session) beginExam() {
	if !s.pack.IsExam() {
		return
	}
	if s.book.Get(progress.ExamBegan) == "" {
		s.book.Set(progress.ExamBegan, strconv.FormatInt(s.now().UnixMilli(), 10))
	}
	switch kept, _ := time.ParseDuration(s.book.Get(progress.ExamLimit)); { // 0 if there is none
	case s.host.Host != nil:
	case s.timeLimit == 0:
		s.timeLimit = kept
	case s.timeLimit != kept:
		s.book.Set(progress.ExamLimit, s.timeLimit.String())
	}
}

// barred says why an exam lets nothing change the open step any more, or is nil.
func (s *Session) barred() error {
	switch exam := s.exam(); {
	case exam == nil || s.stage == nil:
	case exam.Over:
		return text.Fail("exam.over")
	case exam.Answered:
		return text.Fail("exam.answered")
	}
	return nil
}

// examAllows says why an exam refuses a colon line that is for the tutor, or is nil.
func (s *Session) examAllows(name string) error {
	switch {
	case s.exam() == nil:
	case name == "hint" || name == "solution":
		return text.Fail("exam.no_help")
	case name == "undo" || name == "reset":
		return s.barred()
	}
	return nil
}

// Clock says how much time is left, in whole minutes, if there is a limit.
func (e *Exam) Clock() text.Message {
	switch {
	case e.Over:
		return text.M("exam.time_up")
	case e.Left > 0:
		return text.M("exam.left", "minutes", int((e.Left+time.Minute-1)/time.Minute))
	}
	return text.Message{}
}
