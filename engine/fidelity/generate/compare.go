package generate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"kvtutor/engine/fidelity"
	"kvtutor/engine/resp"
)

// Options say how much to generate.
type Options struct {
	Seed     uint64
	Commands int            // how many to compare, not counting set-up and the final data
	Only     *regexp.Regexp // the commands' names, in lower case
}

// Finding is a difference, with the fewest lines found that lead to it.
type Finding struct {
	fidelity.Difference
	Round int
	Lines []string // the last is the one that differs
}

func (f Finding) String() string {
	return fmt.Sprintf("== round %d\n%s", f.Round, strings.Join(append(slices.Clone(f.Lines[:len(f.Lines)-1]), f.Difference.String()), "\n"))
}

const (
	movesPerRound = 250
	mostFindings  = 25
)

// Run compares generated commands, and returns one finding for each command
// that differs. It gives up after mostFindings.
func Run(redis *fidelity.Redis, o Options) ([]Finding, error) {
	commands := covered(o.Only)
	if len(commands) == 0 {
		return nil, errors.New("no command matches " + o.Only.String())
	}
	var findings []Finding
	for round := 0; round*movesPerRound < o.Commands && len(findings) < mostFindings; round++ {
		t := &trial{redis: redis, protocol: resp.RESP2 + round%2}
		d, err := t.run(newGenerator(o.Seed, uint64(round), commands).round(movesPerRound))
		if d == nil && err == nil {
			d, err = t.compareData()
		}
		if err != nil {
			return findings, fmt.Errorf("round %d: %w", round, err)
		}
		if d != nil && !slices.ContainsFunc(findings, func(f Finding) bool { return sameCommand(f.Step, d.Step) }) {
			findings = append(findings, t.shrink(*d, round))
		}
	}
	return findings, nil
}

func sameCommand(a, b fidelity.Step) bool {
	return len(a.Words) > 0 && len(b.Words) > 0 && strings.EqualFold(a.Words[0], b.Words[0])
}

// trial is the two servers going through the same moves.
type trial struct {
	redis    *fidelity.Redis
	engine   fidelity.Server
	protocol int
	clock    time.Time // the engine's
	played   []move
}

// run starts both servers afresh and plays moves up to the first difference.
func (t *trial) run(moves []move) (*fidelity.Difference, error) {
	if err := t.redis.Reset(t.protocol); err != nil {
		return nil, err
	}
	if _, err := fidelity.Ask(t.redis, usualSettings()...); err != nil {
		return nil, err
	}
	t.clock, t.played = time.Now(), nil
	t.engine = fidelity.NewEmbedded(t.clock, t.protocol)
	return t.play(moves...)
}

func (t *trial) play(moves ...move) (*fidelity.Difference, error) {
	for _, m := range moves {
		for i, line := range m {
			if d, err := t.compare(line); d != nil || err != nil {
				t.played = append(t.played, m[:i+1])
				return d, err
			}
		}
		t.played = append(t.played, m)
	}
	return nil, nil
}

func (t *trial) compare(line string) (*fidelity.Difference, error) {
	step, err := fidelity.ParseStep(line)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", line, err)
	}
	if behind := time.Since(t.clock).Truncate(time.Millisecond); behind > 0 {
		t.clock = t.clock.Add(behind)
		if _, err := t.engine.Wait(behind); err != nil {
			return nil, err
		}
	}
	want, err := step.Play(t.redis)
	if err != nil {
		return nil, fmt.Errorf("on Redis: %s: %w", line, err)
	}
	got, err := step.Play(t.engine)
	if err != nil {
		got = err.Error()
	}
	return step.Differs(t.protocol, want, got), nil
}

// compareData looks at every key of every database.
func (t *trial) compareData() (*fidelity.Difference, error) {
	const databases = 16
	for db := range databases {
		if d, err := t.play(move{"SELECT " + strconv.Itoa(db)}, move{"~unordered KEYS *"}); d != nil || err != nil {
			return d, err
		}
		keys, err := fidelity.Ask(t.redis, "KEYS", "*")
		if err != nil {
			return nil, err
		}
		for _, key := range keys.Items {
			kind, err := fidelity.Ask(t.redis, "TYPE", key.Str)
			if err != nil {
				return nil, err
			}
			if d, err := t.play(looksAt(key.Str, kind.Str)...); d != nil || err != nil {
				return d, err
			}
		}
	}
	return nil, nil
}

func looksAt(key, kind string) []move {
	formats := map[string][]string{
		"string": {"GET %s"},
		"list":   {"LRANGE %s 0 -1"},
		"set":    {"~unordered SMEMBERS %s"},
		"hash":   {"~unordered-pairs HGETALL %s", "~time HPEXPIRETIME %s FIELDS 12 {1..6} m{i} {i}"},
		"zset":   {"ZRANGE %s 0 -1 WITHSCORES"},
		"stream": {"XRANGE %s - +", "XINFO STREAM %s", "XINFO GROUPS %s", "~time=3 XPENDING %s g1 - + 1000"},
	}[kind]
	var moves []move
	for _, format := range append(formats, "OBJECT ENCODING %s", "~time PEXPIRETIME %s") {
		moves = append(moves, move{fmt.Sprintf(format, resp.Quote(key))})
	}
	return moves
}

// shrink drops ever smaller runs of the moves played, as long as the same line still differs.
func (t *trial) shrink(d fidelity.Difference, round int) Finding {
	moves := t.played
	for size := len(moves) / 2; size > 0; {
		before := len(moves)
		for end := len(moves) - 1; end > 0; end = min(end-size, len(moves)-1) {
			again, err := t.run(slices.Concat(moves[:max(end-size, 0)], moves[end:]))
			if err == nil && again != nil && again.Step.Line == d.Step.Line {
				d, moves = *again, t.played
			}
		}
		if size > 1 || len(moves) == before {
			size /= 2
		}
	}
	return Finding{d, round, slices.Concat(moves...)}
}
