package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"kvtutor/content/text"
)

func (r *Report) writeTable(w io.Writer, words *text.Catalog) error {
	var out strings.Builder
	section := func(by, cost string, count int, row func(int) (name string, sum Sum, cost string)) {
		rows := [][]string{sayAll(words, []text.Message{
			say(by), say("passed"), say("score"), say("attempts"), say("hints"), say("solutions"), say(cost),
		})}
		for i := range count {
			name, sum, cost := row(i)
			rows = append(rows, []string{
				name, fmt.Sprintf("%d/%d", sum.Passed, sum.Total), percent(sum.Share()), text.Number(sum.Attempts),
				text.Number(sum.Hints), text.Number(sum.Solutions), cost,
			})
		}
		out.WriteString(aligned(rows) + "\n")
	}
	section("learner", "cost", len(r.Learners), func(i int) (string, Sum, string) {
		sum := r.Total(r.Learners[i])
		return plain(r.Learners[i].Name), sum, costOf(sum.Cost.Steps.Total())
	})
	section("skill", "cost", len(r.Skills), func(i int) (string, Sum, string) {
		sum := r.InSkill(r.Skills[i], r.Learners...)
		return r.Skills[i], sum, costOf(sum.Cost.Steps.Total())
	})
	section("step", "typical_cost", len(r.Steps), func(i int) (string, Sum, string) {
		return r.Steps[i].Place(), r.InStep(r.Steps[i], r.Learners...), r.typicalCost(i)
	})
	for _, l := range r.Learners {
		for _, flag := range sayAll(words, l.Flags) {
			fmt.Fprintf(&out, "! %s: %s\n", plain(l.Name), flag)
		}
	}
	_, err := fmt.Fprintln(w, out.String()+words.Say(r.trust()))
	return err
}

// aligned sets the first column to the left and the figures to the right, by their width in a terminal.
func aligned(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			if gap := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); i == 0 {
				out.WriteString(cell + gap)
			} else {
				out.WriteString("  " + gap + cell)
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}
