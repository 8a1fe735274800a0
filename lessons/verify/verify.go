// Package verify proves a pack by running it: every answer, script and printed reply.
package verify

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/engine/table"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/line"
	"kvtutor/lessons/pack"
)

// Report is what came of proving some steps.
type Report struct {
	Lessons, Steps, Graded int
	Examples               int // printed commands that were run
	Trials                 []Trial
	Problems               pack.Problems
}

// Trial is one answer or script that was run, on the first seed.
type Trial struct {
	Step   string
	Lines  []string
	Wrong  bool
	Cost   attempt.Cost // of the job
	Failed []check.Result
}

// seedsTried is how many seeds a step with variables is proved on.
const seedsTried = 3

// Pack proves the named lessons and steps, or with none, all. The error is for
// a name that the pack does not have, or the end of the context.
func Pack(ctx context.Context, p *pack.Pack, seed uint64, places ...string) (Report, error) {
	if len(places) == 0 {
		places = p.LessonIDs()
	}
	reports, errs := make([]Report, len(places)), make([]error, len(places))
	langs := languages(p)
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var working sync.WaitGroup
	for i, place := range places {
		working.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			reports[i], errs[i] = provePlace(ctx, p, langs, seed, place)
		})
	}
	working.Wait()
	var all Report
	for i, r := range reports {
		if errs[i] != nil {
			return Report{}, errs[i]
		}
		all.Lessons, all.Steps, all.Graded, all.Examples = all.Lessons+1, all.Steps+r.Steps, all.Graded+r.Graded, all.Examples+r.Examples
		all.Trials, all.Problems = append(all.Trials, r.Trials...), append(all.Problems, r.Problems...)
	}
	return all, nil
}

func provePlace(ctx context.Context, p *pack.Pack, langs []text.Lang, seed uint64, place string) (report Report, err error) {
	lesson, only, err := p.Find(place)
	if problems := pack.ProblemsOf(err); problems != nil {
		return Report{Problems: problems}, nil
	} else if err != nil {
		return report, err
	}
	report.Problems = missingTexts(lesson, langs)
	setups := new(attempt.Setups)
	for _, step := range lesson.Steps {
		if only != nil && step != only {
			continue
		}
		if report.Steps++; step.Kind.Graded() {
			report.Graded++
		}
		for offset := range uint64(seedsTried) {
			found := proveStep(ctx, step, seed+offset, setups)
			if offset == 0 {
				report.Examples, report.Trials = report.Examples+found.examples, append(report.Trials, found.trials...)
			}
			for _, problem := range found.problems {
				if offset > 0 {
					problem.What = say("on_seed", "seed", seed+offset, "what", problem.What)
				}
				report.Problems = append(report.Problems, problem)
			}
			if len(found.problems) > 0 || len(found.plan.Vars) == 0 {
				break
			}
		}
	}
	return report, ctx.Err()
}

// proof is the work on one step, for one seed.
type proof struct {
	ctx      context.Context
	plan     *pack.Plan
	grader   *check.Grader
	examples int
	trials   []Trial
	problems pack.Problems
}

func say(id string, namesAndValues ...any) text.Message {
	return text.M("verify."+id, namesAndValues...)
}

func (p *proof) fail(file string, at int, id string, namesAndValues ...any) {
	p.problems = append(p.problems, pack.Problem{File: file, Line: at, What: say(id, namesAndValues...)})
}

// sound reports whether there was no error, and otherwise places it at the line that failed.
func (p *proof) sound(err error, script pack.Script) bool {
	if err == nil {
		return true
	}
	at := p.plan.Line()
	if failed, ok := errors.AsType[*attempt.LineError](err); ok {
		lines := slices.Concat(script, p.plan.Setup, p.plan.Twin)
		if i := slices.IndexFunc(lines, func(l pack.Line) bool { return l.Text == failed.Line }); i >= 0 {
			at = lines[i].At
		}
	}
	p.fail(p.plan.File(), at, "cannot_run", "why", text.Of(err))
	return false
}

func proveStep(ctx context.Context, step *pack.Step, seed uint64, setups *attempt.Setups) *proof {
	plan, err := step.Plan(seed)
	if err != nil {
		return &proof{problems: pack.ProblemsOf(err)}
	}
	p := &proof{ctx: ctx, plan: plan, grader: check.New(plan, setups)}
	if _, err := p.grader.Setup().Data(ctx); !p.sound(err, nil) {
		return p
	}
	if step.Lesson.BuiltIn {
		p.borrowed()
		return p
	}
	if step.Kind.Practical() {
		p.exercise()
	} else {
		p.right(plan.Script)
	}
	if len(p.problems) == 0 {
		for _, words := range step.Lesson.Texts {
			p.words(words)
		}
		for _, words := range step.Lesson.Texts[1:] {
			p.translation(step.Lesson.Texts[0], words)
		}
	}
	return p
}

// borrowed proves that the pack's bans leave a built-in step its model answer.
func (p *proof) borrowed() {
	if !p.right(p.plan.Model()) {
		p.problems = pack.Problems{{File: "pack.yaml", Line: max(p.plan.Lesson.BanLine, 1), What: say("ban_blocks", "step", p.plan.Place(), "lines", strings.Join(p.plan.Model().Texts(), ", "))}}
	}
}

func (p *proof) exercise() {
	plan := p.plan
	if len(plan.Wrong) == 0 {
		p.fail(plan.File(), plan.Line(), "no_wrong")
	}
	guessable, err := p.grader.Guessable(p.ctx)
	if !p.sound(err, nil) {
		return
	}
	for _, c := range guessable {
		p.fail(plan.File(), c.At, "same_twin")
	}
	if report, ok := p.try(plan.Settle); ok && report.Passed {
		p.fail(plan.File(), plan.Line(), "passes_untouched")
	}
	for _, answer := range plan.Right {
		if p.right(answer) {
			p.rightAfterStrays(answer)
		}
	}
	for _, answer := range plan.Wrong {
		p.wrong(answer)
	}
}

func (p *proof) try(script pack.Script) (check.Report, bool) {
	r, err := p.grader.Setup().Try(p.ctx, script.Lines())
	if !p.sound(err, script) {
		return check.Report{}, false
	}
	report, err := p.grader.Grade(p.ctx, r)
	if !p.plan.Kind.Practical() {
		report.Cost = check.CostOf(r.Records())
	}
	return report, p.sound(err, script)
}

// failedOf lists the checks that failed, under the names that the learner would see.
func (p *proof) failedOf(report check.Report) []check.Result {
	failed := slices.DeleteFunc(slices.Clone(report.Results), func(r check.Result) bool { return r.Passed || r.Open })
	for i, result := range failed {
		failed[i].Name = result.NameIn(p.plan, text.English)
	}
	return failed
}

func (p *proof) note(script pack.Script, wrong bool, report check.Report) {
	if len(script) > 0 {
		p.trials = append(p.trials, Trial{p.plan.Place(), script.Texts(), wrong, report.Cost, p.failedOf(report)})
	}
}

func (p *proof) right(script pack.Script) bool {
	report, ok := p.try(script)
	if !ok {
		return false
	}
	p.note(script, false, report)
	if report.Passed {
		return true
	}
	for _, l := range script {
		banned := func(c *table.Command) bool { return c == table.Find(l.Args...) || c == table.Lookup(l.Args[0]) }
		if p.plan.Kind.Practical() && slices.ContainsFunc(p.plan.Lesson.Banned, banned) {
			p.fail(p.plan.File(), l.At, "right_banned", "line", l.Text)
			return false
		}
	}
	id, at := "claim_fails", p.plan.Line()
	if p.plan.Kind.Practical() {
		id, at = "right_fails", script[0].At
	}
	p.fail(p.plan.File(), at, id, "check", p.failedOf(report)[0].Summary())
	return false
}

// rightAfterStrays plays a learner who tries things out first.
func (p *proof) rightAfterStrays(script pack.Script) {
	r, err := p.grader.Setup().Start(p.ctx)
	if !p.sound(err, script) {
		return
	}
	for _, args := range [][]string{{"SET", "stray", "1"}, {"GTE", "stray"}} {
		r.Run(p.ctx, line.Line{Text: resp.Quote(args...), Args: args, Repeat: 1})
	}
	for _, l := range script {
		r.Run(p.ctx, l.Line)
	}
	if report, err := p.grader.Grade(p.ctx, r); p.sound(err, script) && !report.Passed {
		p.fail(p.plan.File(), script[0].At, "strays_block", "check", p.failedOf(report)[0].Summary())
	}
}

// wrong grades after every line, as the tutor does: a pass on the way would stand.
func (p *proof) wrong(answer pack.Wrong) {
	var report check.Report
	for n := range answer.Script {
		soFar := answer.Script[:n+1]
		if n < len(answer.Script)-1 && inPipeline(soFar) {
			continue
		}
		var ok bool
		if report, ok = p.try(soFar); !ok {
			return
		}
		if report.Passed {
			p.fail(p.plan.File(), soFar[n].At, "wrong_passes")
			return
		}
	}
	p.note(answer.Script, true, report)
	failed := p.failedOf(report)
	if answer.Fails != "" && !slices.ContainsFunc(failed, func(r check.Result) bool { return r.ID == answer.Fails }) {
		p.fail(p.plan.File(), answer.Script[0].At, "fails_otherwise", "want", answer.Fails, "got", failed[0].ID, "check", failed[0].Summary())
	}
}

func inPipeline(script pack.Script) (open bool) {
	for _, l := range script {
		if known, ok := colon.Lookup(l.Args[0]); ok && (known.Name == "pipeline" || known.Name == "end") {
			open = known.Name == "pipeline"
		}
	}
	return open
}
