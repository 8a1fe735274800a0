package report

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/pack"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
)

// page is a report as its template reads it.
type page struct {
	*Report
	Lang    text.Lang
	Style   template.CSS
	Trust   text.Message
	All     Sum
	Median  float64
	Lessons []lessonSpan
	People  []person
	BySkill []group // weakest first
	ByStep  []group
	Hardest []group
}

type lessonSpan struct {
	ID    string
	Steps int
}

type person struct {
	Learner
	Sum   Sum
	Skill []group
	Cells []mark
}

type group struct {
	ID, Title string
	Sum
}

type mark struct {
	Result
	ID, Title, Standing, Verdict string
	First                        bool // of its lesson
}

func (r *Report) writeHTML(w io.Writer, words *text.Catalog) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"t":   func(id string, namesAndValues ...any) string { return words.Say(say(id, namesAndValues...)) },
		"say": words.Say, "plain": plain, "percent": percent, "points": points,
		"refusal":   func(r Refusal) string { return r.Say(words) },
		"steps":     func(e Effort) string { return costOf(e.Cost.Steps.Total()) },
		"standings": func() []string { return []string{"passed", "hinted", "shown", "partial", "failed", "untried"} },
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return t.Execute(w, r.page(words))
}

func (r *Report) page(words *text.Catalog) page {
	p := page{Report: r, Lang: words.Lang(), Style: template.CSS(pageStyle), Trust: r.trust(), All: r.Total(r.Learners...)}
	var before *pack.Lesson
	for _, step := range r.Steps {
		if step.Lesson != before {
			p.Lessons, before = append(p.Lessons, lessonSpan{ID: step.Lesson.ID}), step.Lesson
		}
		p.Lessons[len(p.Lessons)-1].Steps++
		p.ByStep = append(p.ByStep, group{step.Place(), step.Words(p.Lang).Title, r.InStep(step, r.Learners...)})
	}
	var shares []float64
	for _, l := range r.Learners {
		one := person{Learner: l, Sum: r.Total(l), Skill: r.skills(l)}
		for i, result := range l.Results {
			first := i == 0 || r.Steps[i].Lesson != r.Steps[i-1].Lesson
			one.Cells = append(one.Cells, mark{result, p.ByStep[i].ID, p.ByStep[i].Title, result.standing(), result.verdict(words), first})
		}
		p.People, shares = append(p.People, one), append(shares, one.Sum.Share())
	}
	p.Median = median(shares)
	weakest := func(a, b group) int { return cmp.Or(cmp.Compare(a.Share(), b.Share()), b.Attempts-a.Attempts) }
	p.BySkill = slices.SortedStableFunc(slices.Values(r.skills(r.Learners...)), weakest)
	// A step that nobody reached says nothing about how hard it is.
	p.Hardest = slices.DeleteFunc(slices.Clone(p.ByStep), func(g group) bool { return g.Attempts == 0 || g.Passed == g.Total })
	slices.SortStableFunc(p.Hardest, weakest)
	p.Hardest = p.Hardest[:min(len(p.Hardest), max(len(p.BySkill), 5))]
	return p
}

func (r *Report) skills(learners ...Learner) (groups []group) {
	for _, skill := range r.Skills {
		groups = append(groups, group{ID: skill, Sum: r.InSkill(skill, learners...)})
	}
	return groups
}
