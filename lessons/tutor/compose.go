package tutor

import (
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/scene"
)

func (s *Session) snapshot() *Snapshot {
	shot := &Snapshot{
		Lang: s.lang, View: s.focus.view, Key: s.focus.key, HasKey: s.focus.hasKey, Search: s.focus.search, Warning: s.warning,
	}
	shot.Exam = s.exam()
	if shot.Notices = s.notices(shot.Exam); s.attempt == nil {
		return shot
	}
	r := s.attempt.Runner()
	client, number := r.Client()
	e := r.Engine()
	_, pending := e.NextEvent()
	if !s.batch {
		if s.menu == nil {
			// A lesson that can't be read is left out, and says why when it is opened.
			s.menu, _ = Menu(s.pack, s.book, s.lang)
		}
		s.followGrowth()
		shot.Menu, shot.Scene = s.menu, s.scene()
		pending = pending || shot.Scene.Ticking()
	}
	shot.Console, shot.Last = s.attempt.Console(), s.attempt.Last()
	shot.Lab = s.attempt.Lab()
	if shot.View == pack.LabView && shot.Lab == nil {
		shot.View = pack.DataView
	}
	if shot.Application = r.Application().Report(); shot.Application != nil {
		pending = !shot.Application.Resting || pending
	}
	shot.Keys, shot.Memory = e.DB(client.DB).Len(), e.Memory()
	shot.Clock = Clock{Now: e.Now(), Running: r.ClockRuns(), Ticking: r.ClockRuns() && pending}
	shot.Prompt = Prompt{
		Client: number, Clients: len(r.Numbers()), DB: client.DB, Blocked: client.Blocked() != nil,
		Multi: client.InMulti(), Subscribed: client.Subscribed(), Pipeline: r.Holding(),
	}
	if s.shared != nil {
		shot.Traffic = s.shared.traffic
	}
	if s.stage != nil {
		shot.Step = s.step()
	}
	return shot
}

func (s *Session) scene() *scene.Scene {
	r := s.attempt.Runner()
	client, _ := r.Client()
	request := scene.Request{
		DB: client.DB, Client: client.ID, Names: r.Numbers(),
		Key: s.focus.key, HasKey: s.focus.hasKey, Scroll: s.focus.scroll, Search: s.focus.search,
		XRay: s.focus.view == pack.XRayView,
	}
	if s.stage != nil {
		request.Scripted = slices.Concat(s.stage.plan.Setup, s.stage.plan.Script).Commands()
	}
	if last := s.attempt.Last(); last != nil && !s.focus.filled {
		request.Last = last.Result
	}
	built := s.scenes.Build(r.Engine(), request)
	s.focus.scroll = built.Scroll
	return built
}

// Preview is a step as it stands before anything has been done in it, without its checks.
func Preview(plan *pack.Plan, lang text.Lang) *Step {
	words := plan.Words(lang)
	step := &Step{
		Lesson: plan.Lesson.ID, ID: plan.ID, LessonTitle: plan.Lesson.Text(lang).Title, Title: words.Title,
		Kind: plan.Kind, Number: plan.Index + 1, Of: len(plan.Lesson.Steps), Task: plan.Fill(words.Task.Markdown),
		HintsLeft: len(words.Hints), Script: plan.Script.Texts(), Asking: plan.Kind.Asks(),
	}
	if plan.Lesson.Exam {
		step.HintsLeft = 0
	}
	if plan.Kind == pack.Review {
		step.Script = nil // it would give the fault away
	}
	for i, choice := range words.Choices {
		step.Choices = append(step.Choices, Choice{Letter: pack.Letter(i), Text: plan.Fill(choice.Markdown)})
	}
	return step
}

func (s *Session) step() *Step {
	st, tally := s.stage, s.attempt.Tally()
	plan, words := st.plan, st.plan.Words(s.lang)
	step := Preview(plan, s.lang)
	step.Ran, step.Asking, step.Passed, step.Cost = tally.Scripted, st.asking, st.passed, st.report.Cost
	if !st.asking {
		step.Script = plan.Script.Texts()
	}
	if st.passed {
		step.Debrief = st.report.Debrief
	}
	step.Tried = tally.Lines+len(tally.Guesses) > 0
	lessons := s.pack.LessonIDs()
	step.Final = step.Number == step.Of && step.Lesson == lessons[len(lessons)-1]
	for _, hint := range words.Hints[:min(s.attempt.Transcript().SinceReset(attempt.Hinted), step.HintsLeft)] {
		step.Hints = append(step.Hints, plan.Fill(hint.Markdown))
		step.HintsLeft--
	}
	for i := range step.Choices {
		choice := &step.Choices[i]
		choice.Picked = slices.Contains(tally.Guesses, choice.Letter)
		choice.Right = choice.Picked && choice.Letter == plan.Answer
	}
	taught, onTrack := map[string]bool{}, st.onTrack(s.attempt)
	for _, result := range st.report.Results {
		c := Check{Name: result.NameIn(plan, s.lang), Passed: result.Passed, Open: result.Open, Detail: result.Detail, Expected: result.Expected, Actual: result.Actual}
		const missesUnaided = 2
		if unaided := !s.batch && len(step.Hints) == 0 && result.Misses <= missesUnaided; !result.Outline.IsZero() && (unaided || plan.Lesson.Exam) {
			c.Expected = result.Outline
		}
		live := plan.Kind == pack.Exercise && !s.batch
		c.Pending = live && !result.Passed && (!result.Tried || result.Midway || onTrack)
		if !result.Passed && result.Tried && (!live || !result.Midway) && !taught[result.ID] && !plan.Lesson.Exam {
			c.Teaching, taught[result.ID] = plan.Fill(words.Whys[result.ID].Markdown), true
		}
		step.Checks = append(step.Checks, c)
	}
	if st.model != nil && st.reveals(s.attempt) {
		step.Explanation = st.model.Fill(plan.Fill(words.Explanation.Markdown))
		if plan.Kind.Practical() || st.asking {
			step.Solution = &Solution{Lines: st.solution, Cost: st.model.Cost}
		}
	}
	return step
}

// Menu lists a pack's lessons with a learner's passes. Beside an error it has the lessons that could be read.
func Menu(p *pack.Pack, book *progress.Book, lang text.Lang) ([]Lesson, error) {
	lessons, err := p.Lessons()
	menu := make([]Lesson, len(lessons))
	for i, lesson := range lessons {
		words := lesson.Text(lang)
		menu[i] = Lesson{ID: lesson.ID, Title: words.Title, Summary: words.Summary}
		for _, step := range lesson.Steps {
			menu[i].Steps = append(menu[i].Steps, MenuStep{
				ID: step.ID, Title: words.Step(step).Title, Kind: step.Kind, Skills: step.Skills,
				Graded: step.Kind.Graded(), Passed: book.Passed(step.Place()), Help: book.Help(step.Place()),
			})
		}
	}
	return menu, err
}
