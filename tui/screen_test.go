package tui_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/vt"

	"kvtutor/content/course"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
	"kvtutor/tui"
	"kvtutor/tui/prompt"
	"kvtutor/tui/theme"
	"kvtutor/tui/uitest"
)

func builtIn(t *testing.T) tutor.Options {
	p, err := pack.Open(course.Files())
	if err != nil {
		t.Fatal(err)
	}
	return tutor.Options{Pack: p, Seed: pack.DefaultSeed}
}

// at tells a story that starts at a place in the course, or in the sandbox.
func at(t *testing.T, place string, o tui.Options, story func(*testing.T, *uitest.Learner)) {
	uitest.Story(t, func(t *testing.T) {
		session := tutor.New(builtIn(t))
		if o.Open = session.OpenSandbox; place != "" {
			o.Open = func(ctx context.Context) error { return session.Open(ctx, place) }
		}
		story(t, uitest.Sit(t, session, o))
	})
}

func inSandbox(t *testing.T, story func(*testing.T, *uitest.Learner)) {
	at(t, "", tui.Options{}, story)
}

func TestOneLineReachesEveryPane(t *testing.T) {
	for _, size := range []tui.Size{{Width: 80, Height: 24}, {Width: 100, Height: 24}, {Width: 140, Height: 40}} {
		at(t, "", tui.Options{Size: size}, func(t *testing.T, learner *uitest.Learner) {
			learner.Types("ZADD board 10 amy 25 猫").Sees("Sandbox", "(integer) 2", "board · zset", "Cost · ZADD", "1 round trip", "4 reply bytes")
			learner.Presses(uitest.F3).Sees("[X-ray]", "listpack").Presses(uitest.F3).Sees("[Data]")
			learner.SeesWholePanes()
		})
	}
}

func TestAnExerciseFromHintToPass(t *testing.T) {
	at(t, "strings/counter", tui.Options{}, func(_ *testing.T, learner *uitest.Learner) {
		learner.Sees("Exercise", "○ ").DoesNotSee("✗", "PgDn for more")
		learner.Presses(uitest.F2).Sees("Hint 1/")
		learner.Types("SET counter 152").Sees("✗ ")
		learner.Presses(uitest.F5).Types("INCRBY counter 52").Sees("✓ Passed", "Model answer", "Yours", "Enter for the next step")
		learner.Presses(uitest.Enter).DoesNotSee("✓ Passed", "INCRBY counter 52")
	})
}

func TestThePrompt(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types("HSET 利用者 name 猫").Writes("hgeta").Presses(uitest.Tab).Sees("> HGETALL key").HasCursorAfter("> HGETALL ")
		learner.Presses(uitest.Tab).HasCursorAfter("> HGETALL 利用者 ").Presses(uitest.Enter).Sees(`"\xe7\x8c\xab" → 猫`)
		learner.Presses(uitest.Ctrl('r')).Writes("hset").Sees("Search history: hset").Presses(uitest.Enter).Sees("(integer) 0")
		learner.Pastes("SET a 1\r\nINCR a\r\n").Sees("2 lines").DoesNotSee("OK").Presses(uitest.Enter).Sees("(integer) 2")
		learner.Presses(uitest.Ctrl('l')).DoesNotSee("(integer) 2")
		learner.Pastes(strings.Repeat("x", prompt.MaxText+1)).Sees("That was not pasted")
	})
}

func TestLinesTypedAheadRunInOrder(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Writes("SET a x\rAPPEND a y\rAPPEND a z\rGET a\r").Sees("> GET a", `"xyz"`)
	})
}

func TestCtrlC(t *testing.T) {
	inSandbox(t, func(t *testing.T, learner *uitest.Learner) {
		learner.Writes("EVAL \"while true do end\" 0\rSET late 1\r" + string(uitest.Ctrl('c'))).Types("EXISTS late").Sees("(integer) 0")
		learner.Types("BLPOP jobs 0").Sees("Blocked").Presses(uitest.Ctrl('c')).DoesNotSee("Blocked")
		learner.Writes("GET half").Presses(uitest.Ctrl('c')).DoesNotSee("GET half", "To quit")
		learner.Presses(uitest.Ctrl('c')).Sees("To quit, press Ctrl+D").Presses(uitest.Ctrl('d'))
		if err := learner.HasLeft(); err != nil {
			t.Error(err)
		}
	})
}

func TestLongWorkShowsProgressAndTypingGoesOn(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		options, delay := builtIn(t), make(chan time.Duration, 1)
		options.Now = func() time.Time {
			if len(delay) > 0 {
				time.Sleep(<-delay)
			}
			return time.Now()
		}
		session := tutor.New(options)
		learner := uitest.Sit(t, session, tui.Options{Open: session.OpenSandbox})
		delay <- time.Second
		learner.Types("PING").Waits(200 * time.Millisecond).Sees("Ctrl+C stops it").Writes("GET a").HasCursorAfter("GET a")
		learner.Waits(time.Second).Sees("PONG").DoesNotSee("Ctrl+C stops it").HasCursorAfter("GET a")
	})
}

func TestALongReplyIsAWindow(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":fill list big 5000", "LRANGE big 0 -1").Sees("Read a page").Presses(uitest.Ctrl('l'))
		learner.Types("LRANGE big 0 -1").Sees("4,993 more lines")
		learner.Types(":zoom console").Sees(`4990) "m4989"`).Presses(uitest.PgUp).Sees(`4970) "m4969"`)
		learner.Types(":scroll top").Sees("> LRANGE big 0 -1", `10) "m9"`).Presses(uitest.Esc).Sees("Cost · LRANGE")
	})
}

func TestAnotherClientIsAnswered(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types("BLPOP jobs 0", ":client 2", "RPUSH jobs a").Sees("Client 1 gets its answer to BLPOP", `2) "a"`)
		learner.Types("MULTI").HasCursorAfter("2(TX)> ")
	})
}

func TestHelp(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Presses(uitest.F1).Sees("Help", ":hint").Types(":scroll bottom").Sees("EVAL").Presses(uitest.F1).Sees("Sandbox")
		learner.Writes("zadd k").Presses(uitest.F1).Sees("Help · ZADD", "O(K log N)").HasCursorAfter("zadd k")
		learner.Types(" 1 a").Sees("Cost · ZADD").Types(":help hgte").Sees("no help on hgte", "HGET key field")
	})
}

func TestTheMenu(t *testing.T) {
	inSandbox(t, func(t *testing.T, learner *uitest.Learner) {
		learner.Presses(uitest.F4).Sees("Lessons", "0 of ").Presses(uitest.Right, uitest.Down, uitest.Enter).Sees("step 2 of")
		learner.Clicks("F4 lessons").Presses(uitest.PgDn, uitest.PgDn, uitest.PgDn).Sees("An empty Redis").Presses(uitest.Enter).Sees("╭ Sandbox")
	})
}

func TestTheKeyList(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types("SET apple red", "SET pear green", ":keys app").DoesNotSee("pear")
		learner.Presses(uitest.Enter).Sees(`"red"`, "2 keys")
	})
}

func TestReplay(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Presses(uitest.F6).Sees("nothing to replay")
		learner.Types(":fill zset board 1000", "ZRANK board m500").Presses(uitest.F6).Sees("[Replay]", " 1/", "pause")
		learner.Waits(1500*time.Millisecond).Sees(" 2/").Presses(uitest.Right, uitest.Right, uitest.Left).Sees(" 3/").Waits(time.Minute).Sees(" 3/")
		learner.Presses(uitest.Space).Types("PING").Sees("PONG").DoesNotSee("[Replay]")
	})
	at(t, "", tui.Options{Still: true}, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":fill zset board 1000", "ZRANK board m500", ":replay").Waits(time.Minute).Sees(" 1/").Types(":replay next").Sees(" 2/")
	})
}

func TestTheMouse(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types("ECHO first", "ECHO second", "ECHO third", "ECHO fourth", "ECHO fifth").DoesNotSee("first")
		learner.Scrolls("ECHO fifth", -9).Sees("ECHO first").DoesNotSee("fifth")
		learner.Types(":fill list big 500").DoesNotSee("m250").Scrolls("m0", 250).Sees("m250")
		learner.Clicks("X-ray").Sees("[X-ray]")
		learner.Clicks("Cost ·").Sees("Measured").DoesNotSee("Sandbox").Clicks("Cost ·").Sees("Sandbox")
	})
}

func TestTTLsRunDownAndThenTheScreenSleeps(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		session := tutor.New(builtIn(t))
		learner := uitest.Sit(t, session, tui.Options{Open: session.OpenSandbox})
		learner.Types("SET a 1 EX 5").Waits(2 * time.Second).Sees("1 key").Waits(time.Minute).Sees("0 keys")
		snapshot, painted := session.Snapshot(), learner.Painted()
		if learner.Waits(time.Hour); session.Snapshot() != snapshot || learner.Painted() != painted {
			t.Error("an idle tutor went on working")
		}
	})
}

func TestResizing(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types("SET a 1").Writes("GET a")
		learner.Resizes(79, 24).Sees("80×24", "79×24").Resizes(1, 1).Resizes(200, 60).Sees("Cost · SET").HasCursorAfter("> GET a")
		learner.Resizes(80, 24).Presses(uitest.Enter).Sees(`"1"`, "Cost · GET")
	})
}

// inks is the colours that the screen's text is in.
func inks(learner *uitest.Learner) map[string]bool {
	found, terminal := map[string]bool{}, learner.Terminal()
	for at := range terminal.Width() * terminal.Height() {
		if cell := terminal.CellAt(at%terminal.Width(), at/terminal.Width()); cell != nil && cell.Style.Fg != nil {
			found[fmt.Sprintf("%T", cell.Style.Fg)] = true
		}
	}
	return found
}

func TestColoursFollowTheTerminal(t *testing.T) {
	for environ, want := range map[string]string{
		"TERM=xterm-256color":              "map[ansi.IndexedColor:true]",
		"TERM=xterm":                       "map[ansi.BasicColor:true]",
		"TERM=xterm-256color NO_COLOR=yes": "map[]",
	} {
		at(t, "", tui.Options{Environ: strings.Fields(environ)}, func(t *testing.T, learner *uitest.Learner) {
			if got := fmt.Sprint(inks(learner.Types("SET a 1").Sees("OK"))); got != want {
				t.Errorf("%s gave %s", environ, got)
			}
		})
	}
}

func TestTheTerminalTellsItsBackground(t *testing.T) {
	inSandbox(t, func(t *testing.T, learner *uitest.Learner) {
		for _, background := range []theme.Background{theme.Dark, theme.Light} {
			want := theme.Theme{Background: background, Colors: colorprofile.ANSI256}.Color(theme.Accent)
			if got := learner.Terminal().CellAt(1, 0).Style.Fg; got != want {
				t.Errorf("on background %d the name is in %v, not %v", background, got, want)
			}
			learner.Writes("\x1b]11;rgb:ffff/ffff/ffff\a")
		}
	})
}

func TestASCII(t *testing.T) {
	at(t, "zsets/top-three", tui.Options{ASCII: true}, func(t *testing.T, learner *uitest.Learner) {
		learner.Types("ZRANGE board 0 2 REV")
		for _, key := range []uitest.Key{uitest.F3, uitest.F7, uitest.F6, uitest.F8, uitest.F1, uitest.F4, uitest.F9} {
			if screen := learner.Presses(key).Screen(); strings.ContainsFunc(screen, func(r rune) bool { return r > '~' }) {
				t.Fatalf("not ASCII:\n%s", screen)
			}
		}
	})
}

func TestInASCIIANoteDoesNotLookTyped(t *testing.T) {
	at(t, "", tui.Options{ASCII: true}, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":fill keys 3").Sees("> :fill keys 3", "* Made 3 keys")
	})
}

func TestTheTerminalIsRestored(t *testing.T) {
	inSandbox(t, func(t *testing.T, learner *uitest.Learner) {
		if err := learner.Types("SET a 1").HangsUp().HasLeft(); err != nil {
			t.Error(err)
		}
	})
	uitest.Story(t, func(t *testing.T) {
		failure := errors.New("no such pack")
		learner := uitest.Sit(t, tutor.New(builtIn(t)), tui.Options{Open: func(context.Context) error { return failure }})
		if err := learner.HasLeft(); !errors.Is(err, failure) {
			t.Errorf("got %v", err)
		}
	})
}

func TestStoppingASlowStartLeavesASandbox(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		slow := func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }
		uitest.Sit(t, tutor.New(builtIn(t)), tui.Options{Open: slow}).Presses(uitest.Ctrl('c')).Types("PING").Sees("PONG")
	})
}

func TestAPanicEndsOnlyTheProgram(t *testing.T) {
	uitest.Story(t, func(t *testing.T) {
		faulty := func(context.Context) error { time.Sleep(time.Second); panic("a fault for the test") }
		learner := uitest.Sit(t, tutor.New(builtIn(t)), tui.Options{Open: faulty})
		if err := learner.HasLeft(); !errors.Is(err, tea.ErrProgramPanic) {
			t.Errorf("got %v", err)
		}
	})
}

func TestAnyOrderOfActionsLeavesAWorkingPrompt(t *testing.T) {
	inputs := []uitest.Key{
		uitest.F1, uitest.F2, uitest.F3, uitest.F4, uitest.F5, uitest.F6, uitest.F8, uitest.F9, uitest.Esc, uitest.Enter, uitest.Space,
		uitest.Tab, uitest.ShiftTab, uitest.Up, uitest.Down, uitest.Left, uitest.Right, uitest.PgUp, uitest.PgDn, uitest.Ctrl('l'),
		"RPUSH 日本:語 a b\r", "SET k v EX 1\r", "FLUSHALL\r", ":fill zset z 300\r", ":lang ja\r", ":zoom task\r", ":scroll -99999\r", ":client 2\r",
	}
	at(t, "strings/counter", tui.Options{}, func(_ *testing.T, learner *uitest.Learner) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 500 {
			switch terminal := learner.Terminal(); random.IntN(12) {
			case 0:
				learner.Resizes(70+random.IntN(60), 22+random.IntN(16))
			case 1:
				// Not on the bottom row, where a click can quit.
				terminal.SendMouse(vt.MouseClick{X: random.IntN(terminal.Width()), Y: random.IntN(terminal.Height() - 1), Button: vt.MouseLeft})
			default:
				learner.Presses(uitest.Ctrl('u'), inputs[random.IntN(len(inputs))])
			}
		}
		learner.Resizes(80, 24).Presses(uitest.Ctrl('u')).Types(":sandbox", "PING").Sees("PONG")
	})
}

func TestTheSandboxDoesNotClaimToBeSaved(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Presses(uitest.Ctrl('c')).Sees("The sandbox's data is not kept.")
	})
}

func TestANoteLeavesItsReplyInView(t *testing.T) {
	at(t, "scan/find-key", tui.Options{}, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types("KEYS find_my_key").Sees("> KEYS find_my_key", `1) "find_my_key"`, "walks every key")
	})
}

func TestTheCostOfManyCommandsSaysWhatItsFormulaIsFor(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":fill keys 100", ":scan MATCH x").Sees("O(C) for one SCAN", "O(N) to scan all N keys")
		learner.Types(":pipeline", "INCR a", "DECR b", ":end").Sees("Cost · :pipeline", "O(1) for one DECR")
		learner.Types("MULTI", "INCR a").Sees("EXEC will do the work").DoesNotSee("for one")
	})
}

func TestAReplyThatRunsOffTheTopSaysSo(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":fill list l 40", "LRANGE l 0 -1").Sees(`40) "m39"`, " more (:zoom console)")
		learner.Types(":zoom console").Sees(`21) "m20"`, "↑ 20 more (PgUp)").Presses(uitest.PgUp).Sees(`3) "m2"`)
	})
	at(t, "drill-oom/one-key", tui.Options{}, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types(":memkeys").Sees(" more (:zoom console)").Types(":zoom console").Sees("Biggest list")
	})
}

func TestInfoIsPrintedALineToAField(t *testing.T) {
	inSandbox(t, func(_ *testing.T, learner *uitest.Learner) {
		learner.Types("SET a 1", "INFO keyspace").Sees("│ # Keyspace  ", "│ db0:keys=1,")
	})
}
