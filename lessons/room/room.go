// Package room is a workshop without its network: who has joined, each one's
// session, and the limits that keep one learner from spoiling it for the rest.
//
// A room is a folder. progress.db holds the transcripts, and a line is in it
// before its reply is shown. room.db holds the names, the secrets and what the
// board shows, which trails by up to a second. One process hosts the folder, as
// a Room; any number may watch it, as a Folder.
package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"io"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
)

// The limits that a room has unless told otherwise.
const (
	DefaultEach      = 256 << 20
	DefaultMemory    = 3 << 30
	DefaultStepLimit = 50_000_000
)

const (
	// leastShares is how many learners' full shares the budget must be, to hold one beside all else.
	leastShares = 6
	// A quarter of the budget is for connections, at screenBytes each.
	screenBytes = 3 << 20
	// namesPerSeat bounds the names, as those who have left keep theirs.
	namesPerSeat = 4
	keptSetups   = 256
	beatEvery    = time.Second
	restAfter    = 10 * time.Minute
)

// Options are what a room is hosted with. A code or a limit that is left out stays
// as the room last had it, so that a restart changes no reply and no exam's rules.
type Options struct {
	Pack *pack.Pack
	// PackDir is where the pack came from, for a report to find it: a folder, a bundled pack's name, or "" for the course.
	PackDir   string
	Seed      uint64
	Lang      text.Lang     // the instructor's
	Code      string        // the join code; a new room makes one up
	TimeLimit time.Duration // for an exam
	// Each bounds one learner's engine, and Memory the whole room, in real bytes.
	Each, Memory int64
	StepLimit    int64
	// Now, if set, tells learners' sessions the time.
	Now func() time.Time
}

// Room is a folder that this process hosts. It is safe for concurrent use.
type Room struct {
	*Folder
	options Options
	lock    io.Closer
	setups  *attempt.Setups
	models  check.Models
	ledger  *ledger
	pacer   *pacer
	codes   brake // by address
	pins    brake // by name

	mu      sync.Mutex
	info    Info
	members map[string]*member
	seated  int
}

// member is a name that has been taken.
type member struct {
	id string
	// door is held while a connection takes the place of another.
	door sync.Mutex
	// These are guarded by the room's lock.
	Learner
	changed bool
	seat    *Seat
	crashes int // of sittings in a row that never got to a typed line
}

// Open makes the room of a folder, or goes on with the one that is there.
func Open(dir string, o Options) (_ *Room, err error) {
	if o.TimeLimit < 0 || o.TimeLimit > 0 && !o.Pack.Exam {
		return nil, text.Fail("room.bad_time_limit")
	}
	if o.Code != "" && bare(o.Code) == "" {
		return nil, text.Fail("room.empty_code")
	}
	steps, err := stepsOf(o.Pack)
	if err != nil {
		return nil, err
	}
	r := &Room{options: o, members: map[string]*member{}, pacer: &pacer{lanes: max(runtime.GOMAXPROCS(0)-1, 1)}}
	if r.lock, err = lock(dir); err != nil {
		return nil, err
	}
	if r.Folder, err = openFolder(dir); err != nil {
		return nil, errors.Join(err, r.lock.Close())
	}
	if err = r.load(steps); err != nil {
		return nil, errors.Join(err, r.Folder.Close(), r.lock.Close())
	}
	r.setups = &attempt.Setups{Ceiling: r.info.Each, StepLimit: r.info.StepLimit, Keep: keptSetups}
	r.ledger = newLedger(r.info.Memory, r.info.Each, r.setups)
	return r, nil
}

func (r *Room) load(steps []Step) error {
	o := r.options
	was, err := r.Info()
	if err != nil {
		return err
	}
	if was.Secret != "" && (was.Pack != o.Pack.ID || was.Seed != o.Seed) {
		return text.Fail("room.other_pack", "dir", r.dir, "pack", was.Pack, "seed", was.Seed)
	}
	r.info = Info{
		Pack: o.Pack.ID, PackDir: o.PackDir, Exam: o.Pack.Exam, Seed: o.Seed, Steps: steps,
		Each: cmp.Or(o.Each, was.Each, DefaultEach), Memory: cmp.Or(o.Memory, was.Memory, DefaultMemory),
		StepLimit: cmp.Or(o.StepLimit, was.StepLimit, DefaultStepLimit), TimeLimit: cmp.Or(o.TimeLimit, was.TimeLimit),
		Secret: cmp.Or(was.Secret, rand.Text()), Code: cmp.Or(o.Code, was.Code, newCode()),
	}
	if r.info.Memory/leastShares < r.info.Each {
		return text.Fail("room.too_little_memory", "times", leastShares, "each", text.Bytes(r.info.Each))
	}
	last, err := r.pulse()
	if err != nil {
		return err
	}
	learners, err := r.learners()
	for _, l := range learners {
		if l.Online {
			l.Online, l.Left = false, last.at
		}
		r.members[idOf(l.Name)] = &member{id: idOf(l.Name), Learner: l, changed: true}
	}
	return cmp.Or(err, r.setInfo(r.info))
}

func stepsOf(p *pack.Pack) (steps []Step, err error) {
	lessons, err := p.Lessons()
	for _, lesson := range lessons {
		for _, step := range lesson.Steps {
			steps = append(steps, Step{Place: step.Place(), Graded: step.Kind.Graded()})
		}
	}
	return steps, err
}

// TuneRuntime fits the process to the room. Every collection slows everyone's replies, so
// the collector runs seldom while there is memory to spare. With more threads than cores,
// the system puts quick work ahead of long work; Go's scheduler would queue it behind.
func (r *Room) TuneRuntime() {
	const threadsPerCore = 4
	runtime.GOMAXPROCS(threadsPerCore * runtime.GOMAXPROCS(0))
	debug.SetMemoryLimit(r.info.Memory)
	debug.SetGCPercent(200)
}

// Code is the join code.
func (r *Room) Code() string { return r.info.Code }

// Seats is how many learners can be connected at once.
func (r *Room) Seats() int { return int(r.info.Memory / 4 / screenBytes) }

// Announce records the line to join with, for the board to show.
func (r *Room) Announce(joinLine string) error {
	info := r.info
	info.JoinLine = joinLine
	return cmp.Or(r.setInfo(info), r.flush(true))
}

// Admits reports whether a code is the join code. It takes its time over an address that has often been wrong.
func (r *Room) Admits(ctx context.Context, address, code string) bool {
	return r.codes.try(ctx, address, same(code, r.info.Code))
}

func same(typed, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(bare(typed)), []byte(bare(secret))) == 1
}

// Run keeps the board's figures fresh and drops idle engines, until ctx ends.
// It tells trouble when the figures can no longer be written.
func (r *Room) Run(ctx context.Context, trouble func(error)) {
	beat := time.NewTicker(beatEvery)
	defer beat.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case now := <-beat.C:
			err := r.flush(true)
			if err != nil && !failing {
				trouble(err)
			}
			failing = err != nil
			for r.ledger.restOne(nil, now.Add(-restAfter)) {
			}
		}
	}
}

// flush writes the standings that have changed, and whether the host is there.
func (r *Room) flush(live bool) error {
	r.mu.Lock()
	var changed []*member
	standings := map[string][]byte{}
	for _, m := range r.members {
		if m.changed {
			changed, standings[m.id], m.changed = append(changed, m), encode(m.Standing), false
		}
	}
	r.mu.Unlock()
	err := r.setStandings(standings, live)
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		for _, m := range changed {
			m.changed = true
		}
	}
	return err
}

// Close ends the hosting. Every seat should have been left.
func (r *Room) Close() error { return errors.Join(r.flush(false), r.Folder.Close(), r.lock.Close()) }
