package report

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kvtutor/content/packs"
	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/packdir"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/submission"
	"kvtutor/lessons/tutor"
)

var classFolder = flag.String("class", "", "keep the benchmark's submissions in this `folder`")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// pupil takes a pack in the real tutor, with a learner's slips, and hands in a file.
type pupil struct {
	*tutor.Session
	tb      testing.TB
	dice    *rand.Rand
	ability float64
}

func handIn(tb testing.TB, p *pack.Pack, setups *attempt.Setups, number int) []byte {
	name, seed := fmt.Sprintf("Learner %d", number+1), uint64(pack.DefaultSeed)
	if p.IsExam() {
		seed = tutor.ExamSeed("", name)
	}
	store := progress.Open(tb.TempDir())
	defer store.Close()
	book, dice := must(store.Book("", p.ID)), rand.New(rand.NewPCG(uint64(number), 0))
	l := pupil{tutor.New(tutor.Options{Pack: p, Book: book, Seed: seed, Setups: setups}), tb, dice, 0.4 + 0.6*dice.Float64()}
	steps := must(p.Graded())
	for _, step := range steps[:len(steps)-dice.IntN(1+int(float64(len(steps))*(1-l.ability)/3))] {
		l.take(must(step.Plan(seed)))
	}
	var out bytes.Buffer
	if err := must(submission.Of(name, p, book)).Write(&out); err != nil {
		tb.Fatal(err)
	}
	return out.Bytes()
}

func (l pupil) types(lines ...string) {
	for _, typed := range lines {
		l.Enter(l.tb.Context(), typed)
	}
}

func (l pupil) slips() bool { return l.dice.Float64() > l.ability }

func (l pupil) take(plan *pack.Plan) {
	if err := l.Open(l.tb.Context(), plan.Place()); err != nil {
		l.tb.Fatal(err)
	}
	if plan.Kind.Asks() {
		for range 3 {
			l.types(pack.Letter(l.dice.IntN(3)))
		}
		if !l.Snapshot().Step.Passed && !plan.Lesson.Exam && !l.slips() {
			l.types(":solution")
			l.types(l.Snapshot().Step.Solution.Lines...)
		}
		return
	}
	l.types("DBSIZE", fmt.Sprintf("TYPE key:%d", l.dice.IntN(1e6)))
	for l.slips() {
		l.types(plan.Wrong[l.dice.IntN(len(plan.Wrong))].Script.Texts()...)
		if givesUp := l.dice.IntN(3) == 0; givesUp && l.slips() {
			return
		}
		l.types(":undo", ":reset")
		if l.slips() {
			l.types([]string{":hint", ":hint", ":solution"}[l.dice.IntN(3)])
		}
	}
	l.types(plan.Right[l.dice.IntN(len(plan.Right))].Texts()...)
}

func workOf(file []byte) Work {
	s := must(submission.Read(bytes.NewReader(file)))
	return Work{Name: s.Name, File: s.Name + ".json", Pack: s.Pack, PackHash: s.PackHash, Transcripts: s.Transcripts, Claims: s.Passes}
}

func TestGradesAgreeWithTheTutorOnTheOnboardingPack(t *testing.T) {
	practice := must(packdir.Load(packs.Onboarding))
	for _, p := range []*pack.Pack{practice, practice.AsExam()} {
		work := workOf(handIn(t, p, new(attempt.Setups), 1))
		r := must(Grade(t.Context(), p, []Work{work}, Options{}))
		l := r.Learners[0]
		if sum := r.Total(l); l.Flags != nil || sum.Passed != len(work.Claims) || sum.Passed == 0 {
			t.Errorf("%s: %d passes, where the tutor saw %d; flags %v", p.ID, sum.Passed, len(work.Claims), l.Flags)
		}
	}
}

// BenchmarkAHundredSubmissions reads, grades and reports on 100 different files.
// In the exam each learner has data of their own, so they share no set-up.
func BenchmarkAHundredSubmissions(b *testing.B) {
	practice := must(packdir.Load(packs.Onboarding))
	for name, p := range map[string]*pack.Pack{"practice": practice, "exam": practice.AsExam()} {
		b.Run(name, func(b *testing.B) {
			files, setups := make([][]byte, 100), &attempt.Setups{Keep: 60}
			for i := range files {
				if files[i] = handIn(b, p, setups, i); *classFolder == "" {
					continue
				}
				if err := os.WriteFile(filepath.Join(*classFolder, fmt.Sprintf("%s-%03d.json", name, i)), files[i], 0o666); err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				var work []Work
				for _, file := range files {
					work = append(work, workOf(file))
				}
				r := must(Grade(b.Context(), p, work, Options{}))
				if err := r.Write(new(strings.Builder), HTML, text.New(text.English)); err != nil || len(r.Learners) != len(files) {
					b.Fatalf("%d graded, %v", len(r.Learners), err)
				}
			}
		})
	}
}
