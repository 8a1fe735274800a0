package verify

import (
	"maps"
	"regexp"
	"slices"

	"kvtutor/content/text"
	"kvtutor/lessons/pack"
)

// languages lists those that any of the pack's own lessons is written in.
func languages(p *pack.Pack) (langs []text.Lang) {
	lessons, _ := p.Lessons() // a lesson that cannot be read is reported when it is proved
	for _, lesson := range lessons {
		for _, words := range lesson.Texts {
			if !lesson.BuiltIn && !slices.Contains(langs, words.Lang) {
				langs = append(langs, words.Lang)
			}
		}
	}
	return langs
}

// missingTexts finds the pack's languages that a lesson lacks.
func missingTexts(lesson *pack.Lesson, langs []text.Lang) (problems pack.Problems) {
	for _, lang := range langs {
		if first := lesson.Text(lang); first.Lang != lang && !lesson.BuiltIn {
			file := lesson.ID + "/" + string(lang) + ".md"
			problems = append(problems, pack.Problem{File: file, Line: 1, What: say("no_translation", "original", first.File)})
		}
	}
	return problems
}

// translation proves that a step says as much in one language as in another.
func (p *proof) translation(original, translated *pack.Text) {
	from, to := parts(original.Step(p.plan.Step)), parts(translated.Step(p.plan.Step))
	p.covers(translated, to, original, from)
	p.covers(original, from, translated, to)
	for _, heading := range slices.Sorted(maps.Keys(to)) {
		for _, passage := range to[heading] {
			same := func(other pack.Passage) bool { return other.Markdown == passage.Markdown }
			if slices.ContainsFunc(from[heading], same) && hasSentence(passage.Markdown) {
				p.fail(translated.File, passage.At, "not_translated", "original", original.File)
			}
		}
	}
}

// covers reports each heading that one text has less often than the other.
func (p *proof) covers(one *pack.Text, has map[string][]pack.Passage, other *pack.Text, needs map[string][]pack.Passage) {
	for _, heading := range slices.Sorted(maps.Keys(needs)) {
		if n := len(has[heading]); n < len(needs[heading]) {
			p.fail(one.File, one.Step(p.plan.Step).At, "part_missing", "heading", heading, "file", other.File, "line", needs[heading][n].At)
		}
	}
}

// parts groups a step's passages by their headings. The task has none.
func parts(words *pack.StepText) map[string][]pack.Passage {
	all := map[string][]pack.Passage{"": {words.Task}, "hint": words.Hints}
	if words.Explanation.Markdown != "" {
		all["explanation"] = []pack.Passage{words.Explanation}
	}
	for i, choice := range words.Choices {
		all["choice "+pack.Letter(i)] = []pack.Passage{choice}
	}
	for id, label := range words.Labels {
		all["check "+id] = []pack.Passage{label}
	}
	for id, why := range words.Whys {
		all["why "+id] = []pack.Passage{why}
	}
	return all
}

var (
	code     = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	sentence = regexp.MustCompile(`\b[A-Za-z][a-z]*( [a-z]+){2}\b|\p{Hiragana}`)
)

// hasSentence is false of code, figures and names, which read the same in any language.
func hasSentence(markdown string) bool {
	return sentence.MatchString(code.ReplaceAllString(markdown, "."))
}
