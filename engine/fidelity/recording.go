package fidelity

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"kvtutor/engine/resp"
)

// Recording is what real Redis made of one case.
type Recording struct {
	Lines  []string
	Rounds map[int]*Round // by protocol
}

// Round is one run of a case.
type Round struct {
	Start    int64 // Unix milliseconds; kept only for a case that reads the clock
	Outcomes []string
}

// Record plays a case on real Redis, once in each of its protocols.
func Record(redisPath string, c Case) (*Recording, error) {
	rec := &Recording{Lines: c.lines(), Rounds: map[int]*Round{}}
	for _, protocol := range c.Protocols {
		redis, err := StartRedis(redisPath, protocol)
		if err != nil {
			return nil, err
		}
		round := &Round{}
		if c.readsClock() {
			round.Start = time.Now().UnixMilli()
		}
		round.Outcomes, err = c.Play(redis)
		redis.Close()
		if err != nil {
			return nil, err
		}
		rec.Rounds[protocol] = round
	}
	return rec, nil
}

func (c Case) lines() []string {
	lines := make([]string, len(c.Steps))
	for i, step := range c.Steps {
		lines[i] = step.Line
	}
	return lines
}

func (c Case) readsClock() bool {
	return slices.ContainsFunc(c.Steps, func(s Step) bool {
		return slices.ContainsFunc(s.Relax, func(r Relaxation) bool { return r.Name == timed })
	})
}

// usualStart is the engine's clock in a case that does not read it.
const usualStart = 1_800_000_000_000

// Difference is a step at which the engine and Redis part.
type Difference struct {
	Step      Step
	Protocol  int
	Want, Got string
}

func (d Difference) String() string {
	return fmt.Sprintf("%s (RESP%d)\n%s", d.Step.Line, d.Protocol, contrast(d.Want, d.Got))
}

// Differs compares what came of a step on Redis and on the engine. It is nil if they agree.
func (s Step) Differs(protocol int, want, got string) *Difference {
	if strings.Contains(want, digestMark) {
		got = abridged(got)
	}
	if agree(want, got) {
		return nil
	}
	return &Difference{s, protocol, want, got}
}

// ErrStale reports a recording that was made of other lines.
var ErrStale = errors.New("the case has changed since it was recorded: run it with -record")

// Compare plays a case on the engine. A step that differs in both protocols is reported once.
func Compare(c Case, rec *Recording) ([]Difference, error) {
	if rec == nil || !slices.Equal(rec.Lines, c.lines()) {
		return nil, ErrStale
	}
	var differences []Difference
	for _, protocol := range c.Protocols {
		round := rec.Rounds[protocol]
		if round == nil || len(round.Outcomes) != len(c.Steps) {
			return nil, ErrStale
		}
		start := round.Start
		if start == 0 {
			start = usualStart
		}
		outcomes, err := c.Play(NewEmbedded(time.UnixMilli(start), protocol))
		if err != nil {
			return nil, err
		}
		for i, got := range outcomes {
			d := c.Steps[i].Differs(protocol, round.Outcomes[i], got)
			if d != nil && !slices.ContainsFunc(differences, func(e Difference) bool { return e.Step.Number == d.Step.Number }) {
				differences = append(differences, *d)
			}
		}
	}
	return differences, nil
}

const digestMark = "… sha256 "

// abridged keeps recordings small. Numbers with slack cannot go into a digest.
func abridged(outcome string) string {
	const longest, shown = 1000, 100
	if len(outcome) <= longest || strings.Contains(outcome, aboutMark) {
		return outcome
	}
	sum := sha256.Sum256([]byte(outcome))
	return fmt.Sprintf("%s%s%x of %d bytes", outcome[:shown], digestMark, sum[:12], len(outcome))
}

const recordingHeader = "# Replies recorded from Redis " + RedisVersion + ", format 1. Do not edit: see package fidelity.\n"

// FormatRecordings writes the file that goes beside the cases. Under each line
// stands its outcome in RESP2 and, where that differs, in RESP3.
func FormatRecordings(cases []Case, recordings map[string]*Recording) string {
	var b strings.Builder
	b.WriteString(recordingHeader)
	for _, c := range cases {
		rec := recordings[c.Name]
		fmt.Fprintf(&b, "\n== %s\n", c.Name)
		for _, protocol := range c.Protocols {
			fmt.Fprintf(&b, "round %d %d\n", protocol, rec.Rounds[protocol].Start)
		}
		for i, line := range rec.Lines {
			fmt.Fprintf(&b, "> %s\n", line)
			for _, protocol := range c.Protocols {
				outcome := rec.Rounds[protocol].Outcomes[i]
				if protocol == resp.RESP2 || outcome != rec.Rounds[resp.RESP2].Outcomes[i] {
					fmt.Fprintf(&b, "%d %s\n", protocol, abridged(outcome))
				}
			}
		}
	}
	return b.String()
}

// ParseRecordings reads what FormatRecordings wrote, by the name of each case.
func ParseRecordings(file string) (map[string]*Recording, error) {
	body, known := strings.CutPrefix(strings.ReplaceAll(file, "\r\n", "\n"), recordingHeader)
	if !known {
		return nil, errors.New("the recording is of another format or another Redis")
	}
	recordings := map[string]*Recording{}
	rec := &Recording{Rounds: map[int]*Round{}}
	for line := range strings.SplitSeq(body, "\n") {
		switch mark, rest, _ := strings.Cut(line, " "); {
		case line == "":
		case mark == "==":
			rec = &Recording{Rounds: map[int]*Round{}}
			recordings[rest] = rec
		case mark == "round":
			protocol, round := 0, &Round{}
			if _, err := fmt.Sscan(rest, &protocol, &round.Start); err != nil {
				return nil, fmt.Errorf("%q: %w", line, err)
			}
			rec.Rounds[protocol] = round
		case mark == ">":
			rec.Lines = append(rec.Lines, rest)
		case mark == strconv.Itoa(resp.RESP2):
			for _, round := range rec.Rounds {
				round.Outcomes = append(round.Outcomes, rest)
			}
		case mark == strconv.Itoa(resp.RESP3) && rec.Rounds[resp.RESP3] != nil && len(rec.Rounds[resp.RESP3].Outcomes) > 0:
			outcomes := rec.Rounds[resp.RESP3].Outcomes
			outcomes[len(outcomes)-1] = rest
		default:
			return nil, fmt.Errorf("the recording has a stray line: %.60q", line)
		}
	}
	return recordings, nil
}
