package tutor

import (
	"cmp"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/progress"
)

// Skill is how well the learner knows one thing.
type Skill struct {
	ID string
	// Mastery goes from 0 to 1. It is the mean worth of the skill's graded steps.
	Mastery float64
}

// worth is what a step shows of its skills: a pass counts for less after hints, and for little after the solution.
func (m MenuStep) worth() float64 {
	switch {
	case !m.Passed:
		return 0
	case m.Help == progress.Solution:
		return 0.25
	case m.Help == progress.Hinted:
		return 0.6
	}
	return 1
}

// Skills lists the skills that the learner has begun on, weakest first.
func Skills(menu []Lesson) []Skill {
	var begun []Skill
	sums, counts := map[string]float64{}, map[string]float64{}
	for _, lesson := range menu {
		for _, step := range lesson.Steps {
			for _, id := range step.Skills {
				if !step.Graded {
					continue
				}
				sums[id], counts[id] = sums[id]+step.worth(), counts[id]+1
				if (step.Passed || step.Help != progress.Unaided) && !slices.Contains(begun, Skill{ID: id}) {
					begun = append(begun, Skill{ID: id})
				}
			}
		}
	}
	for i, skill := range begun {
		begun[i].Mastery = sums[skill.ID] / counts[skill.ID]
	}
	slices.SortStableFunc(begun, func(a, b Skill) int { return cmp.Compare(a.Mastery, b.Mastery) })
	return begun
}

// Revisit lists the steps in which the learner took help, the least mastered first. Their IDs are "LESSON/STEP".
func Revisit(menu []Lesson) (steps []MenuStep) {
	for _, lesson := range menu {
		for _, step := range lesson.Steps {
			if step.Graded && step.Help != progress.Unaided {
				step.ID = lesson.ID + "/" + step.ID
				steps = append(steps, step)
			}
		}
	}
	slices.SortStableFunc(steps, func(a, b MenuStep) int { return cmp.Compare(a.worth(), b.worth()) })
	return steps
}

// Aid says what help the step took, if any.
func (m MenuStep) Aid() text.Message {
	if m.Help == progress.Unaided {
		return text.Message{}
	}
	return text.M("mastery.took_" + string(m.Help))
}
