package table

import (
	"math"
	"slices"
	"strings"
)

// A row's cost is "FORMULA | IN A LISTPACK | IN AN INTSET; LETTER=meaning ... note ...",
// as in "log N + M | N; N=members M=returned". All but the first formula may be
// left out. A formula is a sum of products of 1, letters and logs of letters.

// Complexity is how a command's work grows in Redis. It describes; the cost that
// the engine reports is always counted.
type Complexity struct {
	Formula
	// Listpack and Intset hold while the key has that small encoding. They are
	// zero where the encoding makes no difference.
	Listpack, Intset Formula
	// Notes are the ids of messages that qualify the formula.
	Notes []string
}

// Formula is a bound such as O(log N + M). The zero Formula says nothing.
type Formula struct {
	Letters []Letter // in the order in which they appear
	text    string
}

// Letter is a variable of a formula.
type Letter struct {
	Name    string // "N"
	Measure Measure
	meaning string
}

// Meaning is the id of the message that says what the letter stands for: "the members in the key".
func (l Letter) Meaning() string { return l.Unit() + "_means" }

// Unit is the id of the message that says an amount of it, given a count: "6 members".
func (l Letter) Unit() string { return "letter." + l.meaning }

// Complexity is zero for a command that is not embedded and for a bare container.
// Its slices are shared, and must not be changed.
func (c *Command) Complexity() Complexity {
	c.costOnce.Do(func() { c.complexity = parseCost(c.cost) })
	return c.complexity
}

func parseCost(cost string) Complexity {
	formulas, legend, _ := strings.Cut(cost, "; ")
	var x Complexity
	letters := map[string]Letter{}
	for _, word := range strings.Fields(legend) {
		if name, meaning, ok := strings.Cut(word, "="); ok {
			letters[name] = Letter{name, measures[meaning], meaning}
		} else {
			x.Notes = append(x.Notes, "letter.note_"+word)
		}
	}
	places := []*Formula{&x.Formula, &x.Listpack, &x.Intset}
	for i, text := range strings.Split(formulas, " | ") {
		f := places[i]
		f.text = text
		for _, word := range strings.Fields(text) {
			if l, ok := letters[word]; ok && !slices.Contains(f.Letters, l) {
				f.Letters = append(f.Letters, l)
			}
		}
	}
	return x
}

// In picks the formula for a key's encoding, as OBJECT ENCODING names it.
func (x Complexity) In(encoding string) Formula {
	switch {
	case strings.HasPrefix(encoding, "listpack") && !x.Listpack.IsZero():
		return x.Listpack
	case encoding == "intset" && !x.Intset.IsZero():
		return x.Intset
	}
	return x.Formula
}

// IsZero reports whether there is no formula.
func (f Formula) IsZero() bool { return f.text == "" }

// String is the formula in big-O notation.
func (f Formula) String() string {
	if f.IsZero() {
		return ""
	}
	return "O(" + f.text + ")"
}

// Eval works the formula out, for comparing growth. Logs are to base 2, and no
// factor counts for less than 1, which is also what a letter without an amount is.
func (f Formula) Eval(amounts []Amount) float64 {
	var sum float64
	for term := range strings.SplitSeq(f.text, " + ") {
		product, logged := 1.0, false
		for word := range strings.FieldsSeq(term) {
			if i := slices.IndexFunc(amounts, func(a Amount) bool { return a.Name == word }); i >= 0 {
				factor := max(float64(amounts[i].Count), 1)
				if logged {
					factor = max(math.Log2(factor), 1)
				}
				product = float64(product * factor)
			}
			logged = word == "log"
		}
		sum += product
	}
	return sum
}
