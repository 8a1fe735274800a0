package room

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"kvtutor/content/course"
	"kvtutor/content/packs"
	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/pack"
)

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func builtIn(t *testing.T) *pack.Pack {
	p, err := pack.Open(course.Files())
	must(t, err)
	return p
}

func host(t *testing.T, dir string, o Options) *Room {
	t.Helper()
	if o.Pack == nil {
		o.Pack = builtIn(t)
	}
	r, err := Open(dir, o)
	must(t, err)
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func refused(t *testing.T, err error, id string) {
	if t.Helper(); err == nil || text.Of(err).ID != id {
		t.Errorf("got %v, want %s", err, id)
	}
}

func sit(t *testing.T, r *Room, name string) *Seat {
	t.Helper()
	_, err := r.Claim(name)
	must(t, err)
	seat, _, err := r.Sit(t.Context(), name, text.English)
	must(t, err)
	t.Cleanup(seat.Leave)
	must(t, seat.Session.Resume(t.Context()))
	return seat
}

// enter returns the last reply that some lines get, or else the last note.
func enter(t *testing.T, seat *Seat, lines ...string) (said string) {
	for _, l := range lines {
		for _, entry := range seat.Session.Enter(t.Context(), l).Entries {
			if entry.Result != nil {
				said = resp.Format(entry.Result.Reply)
			} else if len(entry.Notes) > 0 {
				said = text.New(text.English).Say(entry.Notes[len(entry.Notes)-1])
			}
		}
	}
	return said
}

func gives(t *testing.T, seat *Seat, line, want string) {
	t.Helper()
	if got := enter(t, seat, line); !strings.Contains(got, want) {
		t.Errorf("%.40s gives %q, want %q", line, got, want)
	}
}

func TestARestartKeepsTheCodeAndTheLimits(t *testing.T) {
	dir, exam := t.TempDir(), builtIn(t).AsExam()
	first := host(t, dir, Options{Pack: exam, TimeLimit: time.Hour, Each: 64 << 20, Memory: 1 << 30, StepLimit: 5000})
	_, err := Open(dir, Options{Pack: exam})
	refused(t, err, "room.already_hosted")
	must(t, first.Close())

	_, err = Open(dir, Options{Pack: builtIn(t)})
	refused(t, err, "room.other_pack")
	_, err = Open(dir, Options{Pack: exam, Each: 1 << 30})
	refused(t, err, "room.too_little_memory")
	if second := host(t, dir, Options{Pack: exam}); string(encode(second.info)) != string(encode(first.info)) {
		t.Errorf("the room was %+v, and is %+v", first.info, second.info)
	}
	if other := host(t, t.TempDir(), Options{}); other.Code() == first.Code() || other.info.PIN("Ada") == first.info.PIN("Ada") {
		t.Error("two rooms share a code or a PIN")
	}
}

func TestANewerRoomIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	r := host(t, dir, Options{})
	must(t, r.exec(fmt.Sprint("PRAGMA user_version=", schemaVersion+1)))
	must(t, r.Close())
	_, err := Open(dir, Options{Pack: builtIn(t)})
	refused(t, err, "room.newer")
	_, err = Watch(dir)
	refused(t, err, "room.newer")
}

func TestNamesThatAreRefused(t *testing.T) {
	r := host(t, t.TempDir(), Options{})
	for name, id := range map[string]string{
		"": "no_name", " -- ": "no_name", strings.Repeat("あ", MaxName+1): "long_name",
		"A\x1b[2Jda": "odd_name", "A\u200bda": "odd_name", "\u202eadA": "odd_name", "Ada\xff": "odd_name",
	} {
		_, err := r.Claim(name)
		refused(t, err, "room."+id)
	}
}

func TestSeatsAndNamesRunOut(t *testing.T) {
	r := host(t, t.TempDir(), Options{Each: 4 << 20, Memory: 24 << 20})
	ada := sit(t, r, "Ada")
	sit(t, r, "Bo")
	for i := 2; i < namesPerSeat*r.Seats(); i++ {
		_, err := r.Claim(fmt.Sprint("Learner ", i))
		must(t, err)
	}
	_, err := r.Claim("One too many")
	refused(t, err, "room.full")
	_, _, err = r.Sit(t.Context(), "Learner 2", text.English)
	refused(t, err, "room.full")
	sit(t, r, "Bo") // takes over a seat, and needs no other
	ada.Leave()
	sit(t, r, "Learner 2")
}

func TestALockedRoomOnlyLetsPeopleBackIn(t *testing.T) {
	r := host(t, t.TempDir(), Options{})
	sit(t, r, "Ada").Leave()
	must(t, r.SetLocked(true))
	_, err := r.Claim("Bo")
	refused(t, err, "room.locked")
	sit(t, r, "Ada")
}

func TestGuessesAreSlowedAndNobodyIsLockedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b brake
		try := func(who string, right bool) time.Duration {
			start := time.Now()
			if b.try(t.Context(), who, right) != right {
				t.Errorf("%s was not told %v", who, right)
			}
			return time.Since(start)
		}
		for range 200 {
			if wait := try("office", true); wait > 0 {
				t.Fatalf("a right code waited %v", wait)
			}
		}
		if wait := try("office", false); wait > 0 {
			t.Errorf("a slip waited %v", wait)
		}
		for range 50 {
			try("office", false)
		}
		if wrong, right, other := try("office", false), try("office", true), try("home", true); wrong != longestWait || right != wrong || other != 0 {
			t.Errorf("after many guesses a wrong code waits %v, a right one %v, and another address %v", wrong, right, other)
		}
		time.Sleep(forgiveIn)
		if wait := try("office", true); wait > 0 {
			t.Errorf("a minute later the wait is %v", wait)
		}
	})
}

func TestAStepKeepsOnlySoMuchTyping(t *testing.T) {
	ada := sit(t, host(t, t.TempDir(), Options{}), "Ada")
	long := "SET a " + strings.Repeat("x", 60<<10)
	enter(t, ada, ":sandbox", strings.Repeat(long+"\n", 68))
	gives(t, ada, long, "that a workshop keeps for one step")
	enter(t, ada, ":lessons start/set")
	gives(t, ada, long, "OK")
}

func TestALabScalesDownToALearnersShare(t *testing.T) {
	ada := sit(t, host(t, t.TempDir(), Options{Each: 8 << 20}), "Ada")
	enter(t, ada, ":sandbox")
	gives(t, ada, ":lab scan keys 1000000", "Scaled down")
}

func TestPreparedAnswersAreThoseOfAnUnpreparedRoom(t *testing.T) {
	files, _ := packs.Files("starter")
	p, err := pack.Open(files)
	must(t, err)
	steps, err := p.Graded()
	must(t, err)
	prepared, other := host(t, t.TempDir(), Options{Pack: p}), host(t, t.TempDir(), Options{Pack: p})
	if must(t, prepared.Prepare(t.Context())); prepared.setups.Weight() == 0 {
		t.Fatal("nothing was prepared")
	}
	ada, bo := sit(t, prepared, "Ada"), sit(t, other, "Bo")
	for _, step := range steps {
		plan, err := step.Plan(0)
		must(t, err)
		lines := append([]string{":lessons " + step.Place(), ":solution", plan.Answer}, plan.Model().Texts()...)
		enter(t, ada, lines...)
		enter(t, bo, lines...)
		if a, b := ada.Session.Snapshot().Step, bo.Session.Snapshot().Step; !reflect.DeepEqual(a, b) {
			t.Errorf("prepared, the step is %+v, and otherwise %+v", a, b)
		}
	}
}

func TestLinesSavedTogetherAreAllKept(t *testing.T) {
	const learners, lines = 12, 10
	r := host(t, t.TempDir(), Options{})
	var typing sync.WaitGroup
	for i := range learners {
		seat := sit(t, r, fmt.Sprint("Learner ", i))
		enter(t, seat, ":lessons start/set")
		typing.Go(func() {
			for n := 1; n <= lines; n++ {
				gives(t, seat, "INCR n", fmt.Sprint(n))
				kept, err := r.Transcripts(seat.member.Name)
				if err != nil || len(kept) == 0 || kept[len(kept)-1].SinceReset(attempt.Typed) != n {
					t.Errorf("line %d was answered before it was saved: %v", n, err)
				}
			}
		})
	}
	typing.Wait()
}

func TestAnIdleEngineComesBackByReplay(t *testing.T) {
	r := host(t, t.TempDir(), Options{})
	ada := sit(t, r, "Ada")
	enter(t, ada, ":sandbox", ":fill keys 20000", "INCRBY n 41", "MULTI", "INCR n")
	if r.ledger.restOne(nil, time.Now().Add(-restAfter)) || r.ledger.used == 0 {
		t.Fatal("an engine in use was dropped")
	}
	if !r.ledger.restOne(nil, time.Now()) || r.ledger.used != 0 {
		t.Fatalf("an idle engine still holds %d bytes", r.ledger.used)
	}
	gives(t, ada, "EXEC", "42")
	gives(t, ada, "DBSIZE", "20001")
}

func TestEnginesTakeTurnsInTheRoomsMemory(t *testing.T) {
	const each, size = 64 << 20, 20_000_000
	r := host(t, t.TempDir(), Options{Each: each, Memory: leastShares * each})
	var seats []*Seat
	for i := range 12 {
		seats = append(seats, sit(t, r, fmt.Sprint("Learner ", i)))
		enter(t, seats[i], ":sandbox", fmt.Sprintf("SETRANGE big %d x", size+i))
	}
	for i, seat := range seats {
		gives(t, seat, "STRLEN big", fmt.Sprint(size+i+1))
		if l := r.ledger; l.used < size || l.used > l.capacity+l.reserve || len(l.residents) == len(seats) {
			t.Errorf("%d engines hold %d bytes of %d", len(l.residents), l.used, l.capacity)
		}
	}
}

func TestWorkWaitsForMemoryThatIsInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const each = 64 << 20
		l := newLedger(leastShares*each, each, new(attempt.Setups))
		var first, second, third debt
		if !l.borrow(t.Context(), nil, &first, 2*each) || !l.borrow(t.Context(), nil, &second, 2*each) {
			t.Fatal("the budget and the reserve were not lent")
		}
		if l.borrow(t.Context(), nil, &third, each) {
			t.Fatal("more than the budget was lent")
		}
		time.AfterFunc(time.Second, func() { l.repay(&second) })
		if !l.borrow(t.Context(), nil, &third, each) {
			t.Error("memory that came back was not lent")
		}
	})
}

func TestHeavyWorkTakesTurnsAndLightWorkDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := &pacer{lanes: 1}
		work := func(ctx context.Context, length time.Duration) (time.Duration, error) {
			start := time.Now()
			ctx, done := p.pace(ctx)
			defer done()
			for spent := time.Duration(0); spent < length; spent += time.Millisecond {
				if err := ctx.Err(); err != nil {
					return 0, err
				}
				time.Sleep(time.Millisecond)
			}
			return time.Since(start), nil
		}
		endless, stop := context.WithCancel(t.Context())
		for range 5 {
			go func() {
				if _, err := work(endless, time.Hour); !errors.Is(err, context.Canceled) {
					t.Errorf("endless work ended with %v", err)
				}
			}()
		}
		time.Sleep(time.Second)
		if took, _ := work(t.Context(), lightFor/5); took != lightFor/5 {
			t.Errorf("light work took %v", took)
		}
		if took, _ := work(t.Context(), 10*slice); took > 20*slice {
			t.Errorf("work of %v took %v beside five endless ones", 10*slice, took)
		}
		if took, _ := work(t.Context(), 5*time.Second); took < 20*time.Second {
			t.Errorf("six pieces of work did not share one lane: 5s took %v", took)
		}
		stop()
		time.Sleep(time.Second)
	})
}
