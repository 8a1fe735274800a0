package pack

import (
	"strconv"
	"sync"

	"github.com/zeebo/xxh3"

	"kvtutor/engine/table"
)

// Rules are what a pack lays down for all of its lessons.
type Rules struct {
	// Banned are the commands that the learner may not run.
	Banned  []*table.Command
	BanLine int // in pack.yaml
	Exam    bool
}

// AsExam returns the pack's exam: the lessons that it names for one, or else
// all, under an exam's rules. Its ID keeps its progress apart from practice.
func (p *Pack) AsExam() *Pack {
	if p.Exam {
		return p
	}
	exam := *p
	exam.ID, exam.Exam = p.ID+"/exam", true
	if p.examined != nil {
		exam.order = p.examined
	}
	exam.shelve()
	return &exam
}

// IsExam reports whether the pack came from AsExam.
func (p *Pack) IsExam() bool { return p.Exam }

// shelve has each lesson read once, when it is first asked for.
func (p *Pack) shelve() {
	p.lessons = map[string]func() (*Lesson, error){}
	for _, id := range p.order {
		p.lessons[id] = sync.OnceValues(func() (*Lesson, error) {
			lesson, err := p.sources[id]()
			if err == nil {
				lesson.Rules = p.Rules
			}
			return lesson, err
		})
	}
}

// Graded reads every lesson, and lists the steps that can be failed.
func (p *Pack) Graded() (steps []*Step, err error) {
	lessons, err := p.Lessons()
	for _, lesson := range lessons {
		for _, step := range lesson.Steps {
			if step.Kind.Graded() {
				steps = append(steps, step)
			}
		}
	}
	return steps, err
}

// Hash changes with whatever a grade depends on: the graded steps and the bans.
func (p *Pack) Hash() (string, error) {
	steps, err := p.Graded()
	hash := xxh3.New()
	for _, step := range steps {
		_, _ = hash.WriteString(step.Place() + " " + step.Hash + "\n")
	}
	for _, command := range p.Banned {
		_, _ = hash.WriteString(command.Name + "\n")
	}
	return strconv.FormatUint(hash.Sum64(), 16), err
}
