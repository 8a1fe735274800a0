package board_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/room"
	"kvtutor/tui"
	"kvtutor/tui/board"
	"kvtutor/tui/uitest"
)

// fresh is long enough for the room to write, and then for the board to read.
const fresh = 2 * time.Second

type class struct {
	*room.Room
	t *testing.T
}

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// open hosts the course, or its exam if there is a time limit.
func open(t *testing.T, limit time.Duration) class {
	p, err := pack.Open(course.Files())
	if must(t, err); limit > 0 {
		p = p.AsExam()
	}
	r, err := room.Open(t.TempDir(), room.Options{Pack: p, Code: "open-sesame", TimeLimit: limit})
	must(t, err)
	must(t, r.Announce("ssh -p 2222 host"))
	var running sync.WaitGroup
	running.Go(func() { r.Run(t.Context(), func(err error) { t.Error(err) }) })
	t.Cleanup(func() {
		running.Wait()
		must(t, r.Close())
	})
	return class{r, t}
}

func (c class) enters(name string, lines ...string) *room.Seat {
	_, err := c.Claim(name)
	must(c.t, err)
	seat, ctx, err := c.Sit(c.t.Context(), name, text.English)
	must(c.t, err)
	c.t.Cleanup(seat.Leave)
	must(c.t, seat.Session.Resume(ctx))
	for _, l := range lines {
		seat.Session.Enter(ctx, l)
	}
	return seat
}

func (c class) board(lang text.Lang) *uitest.Learner {
	return uitest.SitAt(c.t, func(ctx context.Context, o tui.Options) error {
		return board.Run(ctx, c.Folder, board.Options{Words: text.New(lang), Hosting: true}, o)
	}, tui.Options{}).Waits(fresh)
}

// rowSays looks for some words on the screen, whatever the spacing.
func rowSays(t *testing.T, screen *uitest.Learner, words string) {
	if t.Helper(); !strings.Contains(strings.Join(strings.Fields(screen.Screen()), " "), words) {
		t.Errorf("no row says %q:\n%s", words, screen.Screen())
	}
}

func TestTheBoardShowsWhoNeedsHelp(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		c := open(t, 0)
		c.enters("Ada", ":lessons start/set", "SET city Kyoto", "SET city Tokyo")
		c.enters("Bo", ":lessons start/set", "set city Kyoto", ":hint", ":hand")
		cy := c.enters("Cy", ":lessons start/set", "SET city Osaka")
		b := c.board(text.English).Waits(time.Minute).Sees("3 here", "1 hand up", "open-sesame", "SET city Kyoto", "2 learners, in start/set")
		rowSays(t, b, "▸ Bo ▲ hand start/set 1:02 1 0/")
		rowSays(t, b, "Ada start/set ✓ · 1/")
		rowSays(t, b, "33% 1/3 1")

		info, err := c.Info()
		must(t, err)
		b.Presses(uitest.Enter).Sees("> set city Kyoto", "read a hint", info.PIN("Bo")).Writes("h").DoesNotSee("hand up")
		b.Writes("p").Sees("33%", "SET city Kyoto").Presses(uitest.Enter).DoesNotSee("Ada", "Bo", "Cy", "Osaka", info.PIN("Bo"))
		b.Writes("p").Writes("l").Sees("locked to new names", "q close")

		cy.Leave()
		b.Waits(time.Minute).Sees("2 here", "1 away")
		c.enters("Cy")
		rowSays(t, b.Waits(fresh), "Cy start/set 1:0") // time away is not time stuck
		b.Writes("q").Sees("disconnect everyone?", "goes back.").Writes("n").Sees("Ada").Writes("q").Writes("y")
		must(t, b.HasLeft())
	})
}

func TestNamesAndLinesStayText(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		c := open(t, 0)
		c.enters("{{.x}} <b>%s", ":lessons start/set", "SET city \x1b[2J\x1b]0;x\a\u202e")
		const shown = `\x1b[2J\x1b]0;x\a\xe2\x80\xae`
		c.board(text.English).Sees("{{.x}} <b>%s", shown).Presses(uitest.Enter).Sees("{{.x}} <b>%s", shown)
	})
}

func TestAnExamShowsTimeLeftInJapanese(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		c := open(t, 2*time.Minute)
		c.enters("山田 太郎")
		b := c.board(text.Japanese).Sees("試験", "山田 太郎", "残り", "1:58", "q 閉じる").DoesNotSee("board.")
		b.Waits(2 * time.Minute).Sees("終了")
	})
}
