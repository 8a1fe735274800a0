package room

import (
	"cmp"
	"slices"
	"time"
)

// A host that has not been heard from for this long is gone.
const goneAfter = 5 * beatEvery

// Learner is someone who has joined.
type Learner struct {
	Name string
	Hand time.Time // when it went up, or zero
	Standing
}

// Standing is how a learner is getting on.
type Standing struct {
	Online bool               `json:"online"`
	Place  string             `json:"place"`
	Since  time.Time          `json:"since"`          // when they came to it, put later by the time that they were away
	Left   time.Time          `json:"left,omitzero"`  // when they were last connected, if they no longer are
	Began  time.Time          `json:"began,omitzero"` // the exam
	Steps  map[string]*Effort `json:"steps"`          // those that they have opened
}

// Effort is how one step has gone for one learner.
type Effort struct {
	Passed   bool     `json:"passed,omitempty"`
	Hints    int      `json:"hints,omitempty"`
	Solution bool     `json:"solution,omitempty"`
	Wrong    []string `json:"wrong,omitempty"`
}

func (s *Standing) effort(place string) *Effort {
	if s.Steps == nil {
		s.Steps = map[string]*Effort{}
	}
	if s.Steps[place] == nil {
		s.Steps[place] = new(Effort)
	}
	return s.Steps[place]
}

// Here is how the open step is going.
func (s Standing) Here() Effort { return *cmp.Or(s.Steps[s.Place], new(Effort)) }

// Hints is how many hints have been shown, in all steps.
func (s Standing) Hints() (hints int) {
	for _, e := range s.Steps {
		hints += e.Hints
	}
	return hints
}

// Overview is the room at one moment.
type Overview struct {
	Info
	// Live is false once the host has stopped. At is then the time that it did.
	Live     bool
	At       time.Time
	Locked   bool      // to new names
	Learners []Learner // in the order that they joined
	Rates    []Rate    // of the steps that anyone has opened, in the pack's order
}

// Rate is how one step has gone for the room.
type Rate struct {
	Step
	Here, Opened, Passed, Hints int
	// Wrong is the wrong answer that the most learners gave, and WrongBy how many did.
	Wrong   string
	WrongBy int
}

// Overview reads how the room stands.
func (f *Folder) Overview() (*Overview, error) {
	p, err := f.pulse()
	o := &Overview{At: time.Now(), Live: p.live, Locked: p.locked}
	if err == nil {
		o.Info, err = f.Info()
	}
	if err == nil {
		o.Learners, err = f.learners()
	}
	if !o.Live || o.At.Sub(p.at) > goneAfter {
		o.Live, o.At = false, p.at
		for i := range o.Learners {
			o.Learners[i].Online = false
		}
	}
	o.Rates = ratesOf(o.Steps, o.Learners)
	return o, err
}

// ratesOf sums up each step that any of the learners has opened.
func ratesOf(steps []Step, learners []Learner) (rates []Rate) {
	for _, step := range steps {
		rate, wrong := Rate{Step: step}, map[string]int{}
		for _, l := range learners {
			e := l.Steps[step.Place]
			if e == nil {
				continue
			}
			rate.Opened++
			rate.Hints += e.Hints
			if e.Passed {
				rate.Passed++
			}
			if l.Place == step.Place {
				rate.Here++
			}
			for _, answer := range e.Wrong {
				if wrong[answer]++; wrong[answer] > rate.WrongBy {
					rate.Wrong, rate.WrongBy = answer, wrong[answer]
				}
			}
		}
		if rate.Opened > 0 {
			rates = append(rates, rate)
		}
	}
	return rates
}

// Commonest is the step with the room's commonest wrong answer; of equals, the furthest on.
func (o *Overview) Commonest() (commonest Rate) {
	for _, rate := range slices.Backward(o.Rates) {
		if rate.WrongBy > commonest.WrongBy {
			commonest = rate
		}
	}
	return commonest
}

// Score is how many of the graded steps a learner has passed, and how many there are.
func (o *Overview) Score(l Learner) (passed, total int) {
	for _, step := range o.Steps {
		if !step.Graded {
			continue
		}
		if total++; l.Steps[step.Place] != nil && l.Steps[step.Place].Passed {
			passed++
		}
	}
	return passed, total
}

// TimeLeft is what remains of a learner's time for an exam that has a limit.
func (o *Overview) TimeLeft(l Learner) time.Duration {
	return max(o.TimeLimit-o.At.Sub(cmp.Or(l.Began, o.At)), 0)
}

// Stuck is how long a learner has been on a step without passing it.
func (o *Overview) Stuck(l Learner) time.Duration {
	if l.Here().Passed || !slices.ContainsFunc(o.Steps, func(s Step) bool { return s.Place == l.Place }) {
		return 0
	}
	return max(o.At.Sub(l.Since), 0)
}
