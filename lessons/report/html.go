package report

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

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
	Name    string // of the pack
	Lang    text.Lang
	Style   template.CSS
	Trust   text.Message
	All     Sum
	Median  float64
	Lessons []lessonSpan
	People  []person
	BySkill []group // weakest first
	ByStep  []group
	Hardest []trouble
	// Star marks the heading of a figure that is the learner's own word, by its name in JSON.
	Star map[string]string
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
	Typical string // of a step's cost
}

// trouble is how a step went for those who tried it. One that nobody reached is not a hard one.
type trouble struct {
	ID, Title      string
	Unaided, Tried int
	Unmet          string // the check that most of them left unmet
}

// Share is that of those who passed without the solution.
func (t trouble) Share() float64 { return float64(t.Unaided) / float64(t.Tried) }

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
	}).Option("missingkey=zero").Parse(pageSource)
	if err != nil {
		return err
	}
	return t.Execute(w, r.page(words))
}

func (r *Report) page(words *text.Catalog) page {
	p := page{Report: r, Name: strings.TrimSuffix(r.Pack, "/exam"), Lang: words.Lang(), Style: template.CSS(pageStyle), Trust: r.trust(), All: r.Total(r.Learners...)}
	var before *pack.Lesson
	for at, step := range r.Steps {
		if step.Lesson != before {
			p.Lessons, before = append(p.Lessons, lessonSpan{ID: step.Lesson.ID}), step.Lesson
		}
		p.Lessons[len(p.Lessons)-1].Steps++
		p.ByStep = append(p.ByStep, group{step.Place(), step.Words(p.Lang).Title, r.InStep(step, r.Learners...), r.typicalCost(at)})
		if t := r.troubleIn(at, words); t.Unaided < t.Tried {
			p.Hardest = append(p.Hardest, t)
		}
	}
	p.Star = map[string]string{}
	for _, figure := range r.ownWord() {
		p.Star[figure] = "*"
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
	slices.SortStableFunc(p.Hardest, func(a, b trouble) int { return cmp.Compare(a.Share(), b.Share()) })
	p.Hardest = p.Hardest[:min(len(p.Hardest), hardestShown)]
	return p
}

const hardestShown = 8

func (r *Report) troubleIn(at int, words *text.Catalog) trouble {
	step, counts := r.Steps[at], map[string]int{}
	t := trouble{ID: step.Place(), Title: step.Words(words.Lang()).Title}
	for _, l := range r.Learners {
		result := l.Results[at]
		if result.Attempts > 0 || result.Passed {
			t.Tried++
		}
		if result.Passed && result.Solutions == 0 {
			t.Unaided++
		}
		for _, check := range result.Unmet(words) {
			if counts[check]++; counts[check] > counts[t.Unmet] {
				t.Unmet = check
			}
		}
	}
	return t
}

func (r *Report) skills(learners ...Learner) (groups []group) {
	for _, skill := range r.Skills {
		groups = append(groups, group{ID: skill, Sum: r.InSkill(skill, learners...)})
	}
	return groups
}
