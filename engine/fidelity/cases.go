package fidelity

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"kvtutor/engine/resp"
)

// Case is a run of lines that starts on an empty server.
type Case struct {
	Name      string
	Protocols []int
	Steps     []Step
}

// Step is one line of a case: commands, a wait, or a client hanging up.
type Step struct {
	Line   string
	Number int // of the line in its file
	Client int
	Words  []string // before ranges and repeats are written out
	Wait   time.Duration
	Close  bool
	Relax  []Relaxation
}

// ParseCases reads a case file.
func ParseCases(file string) ([]Case, error) {
	var cases []Case
	for i, line := range strings.Split(file, "\n") {
		line = strings.TrimSpace(line)
		name, opens := strings.CutPrefix(line, "== ")
		var err error
		switch {
		case line == "" || line[0] == '#':
		case opens && slices.ContainsFunc(cases, func(c Case) bool { return c.Name == name }):
			err = errors.New("another case has this name")
		case opens:
			cases = append(cases, Case{Name: name, Protocols: []int{resp.RESP2, resp.RESP3}})
		case len(cases) == 0:
			err = errors.New(`"== NAME" must open a case first`)
		case line == ":resp2":
			cases[len(cases)-1].Protocols = []int{resp.RESP2}
		default:
			var step Step
			step, err = ParseStep(line)
			step.Number = i + 1
			last := &cases[len(cases)-1]
			last.Steps = append(last.Steps, step)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return cases, nil
}

// ParseStep reads one line of a case.
func ParseStep(line string) (Step, error) {
	step := Step{Line: line, Client: 1}
	words, err := resp.Split(line)
	for ; err == nil && len(words) > 0; words = words[1:] {
		switch word := words[0]; {
		case strings.HasPrefix(word, "@"):
			step.Client, err = strconv.Atoi(word[1:])
		case strings.HasPrefix(word, "~"):
			var r Relaxation
			r, err = parseRelaxation(word[1:])
			step.Relax = append(step.Relax, r)
		case word == ":wait" && len(words) == 2:
			step.Wait, err = time.ParseDuration(words[1])
			return step, err
		case word == ":close" && len(words) == 1:
			step.Close = true
			return step, nil
		case strings.HasPrefix(word, ":"):
			err = fmt.Errorf("%q is not one of :wait DURATION, :close and :resp2", line)
		default:
			step.Words = words
			return step, nil
		}
	}
	if err == nil {
		err = errors.New("the command is missing")
	}
	return step, err
}

var (
	rangeWord  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\{(-?\d+)\.\.(-?\d+)\}$`) })
	repeatText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{([^{}]+)\*(\d+)\}`) })
)

// Commands writes out the step's ranges and repeats.
func (s Step) Commands() [][]string {
	if len(s.Words) == 0 {
		return nil
	}
	if rounds, isRange := repeatOver(s.Words[0], s.Words[1:]); isRange {
		for i, words := range rounds {
			rounds[i] = expand(words)
		}
		return rounds
	}
	return [][]string{expand(s.Words)}
}

func expand(words []string) []string {
	var args []string
	for i := 0; i < len(words); i++ {
		if !strings.Contains(words[i], "{") {
			args = append(args, words[i])
			continue
		}
		body := words[i+1:]
		if end := slices.Index(body, "{end}"); end >= 0 {
			body = body[:end]
		}
		if rounds, isRange := repeatOver(words[i], body); isRange {
			for _, round := range rounds {
				args = append(args, expand(round)...)
			}
			i += len(body) + 1
			continue
		}
		args = append(args, repeatText().ReplaceAllStringFunc(words[i], func(match string) string {
			parts := repeatText().FindStringSubmatch(match)
			n, _ := strconv.Atoi(parts[2])
			return strings.Repeat(parts[1], n)
		}))
	}
	return args
}

// repeatOver copies body for each number of a range such as "{1..3}".
func repeatOver(word string, body []string) (rounds [][]string, isRange bool) {
	bounds := rangeWord().FindStringSubmatch(word)
	if bounds == nil {
		return nil, false
	}
	from, _ := strconv.Atoi(bounds[1])
	to, _ := strconv.Atoi(bounds[2])
	for i := from; i <= to; i++ {
		round := make([]string, len(body))
		for j, w := range body {
			round[j] = strings.ReplaceAll(w, "{i}", strconv.Itoa(i))
		}
		rounds = append(rounds, round)
	}
	return rounds, true
}
