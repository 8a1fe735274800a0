package plain_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"kvtutor/content/course"
	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/check"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
	"kvtutor/tui/plain"
	"kvtutor/tui/uitest"
)

// listener is someone who types lines and hears the answers. It lives in a synctest bubble.
type listener struct {
	t          *testing.T
	session    *tutor.Session
	keyboard   *io.PipeWriter
	interrupts chan os.Signal
	heard      string // since the last line

	mu  sync.Mutex
	out bytes.Buffer
}

func (l *listener) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.out.Write(p)
}

func builtIn(t *testing.T) tutor.Options {
	p, err := pack.Open(course.Files())
	if err != nil {
		t.Fatal(err)
	}
	return tutor.Options{Pack: p, Seed: pack.DefaultSeed, Setups: new(attempt.Setups)}
}

// listen tells a story that starts at a place in the course, or in the sandbox.
func listen(t *testing.T, place string, story func(*listener)) { listenTo(t, builtIn(t), place, story) }

func listenTo(t *testing.T, options tutor.Options, place string, story func(*listener)) {
	synctest.Test(t, func(t *testing.T) {
		input, keyboard := io.Pipe()
		l := &listener{t: t, session: tutor.New(options), keyboard: keyboard, interrupts: make(chan os.Signal)}
		open := l.session.OpenSandbox
		if place != "" {
			open = func(ctx context.Context) error { return l.session.Open(ctx, place) }
		}
		ended := make(chan error)
		go func() {
			ended <- plain.Run(t.Context(), l.session, plain.Options{Input: input, Output: l, Interrupts: l.interrupts, Open: open})
		}()
		defer func() {
			keyboard.Close()
			if err := <-ended; err != nil {
				t.Error(err)
			}
			time.Sleep(time.Minute) // chroma's regular expressions leave a timer running
		}()
		story(l.settle())
	})
}

func (l *listener) settle() *listener {
	l.t.Helper()
	synctest.Wait()
	l.mu.Lock()
	l.heard = l.out.String()
	l.out.Reset()
	l.mu.Unlock()
	drawn := func(r rune) bool { return r < ' ' && r != '\n' || r >= '─' && r <= '◿' }
	if strings.ContainsFunc(l.heard, drawn) || strings.Contains(l.heard, "<no value>") || strings.Contains(l.heard, "plain.") {
		l.t.Errorf("this is not all words:\n%s", l.heard)
	}
	return l
}

func (l *listener) types(typed string) *listener {
	l.t.Helper()
	if _, err := io.WriteString(l.keyboard, typed+"\n"); err != nil {
		l.t.Fatal(err)
	}
	return l.settle()
}

func (l *listener) interrupt() *listener {
	l.interrupts <- os.Interrupt
	return l.settle()
}

func (l *listener) hears(texts ...string) *listener {
	l.t.Helper()
	for _, text := range texts {
		if strings.Count(l.heard, text) != 1 {
			l.t.Fatalf("%q is not said just once:\n%s", text, l.heard)
		}
	}
	return l
}

func (l *listener) hearsOnly(text string) *listener {
	l.t.Helper()
	if l.heard != text {
		l.t.Fatalf("heard %q, want %q", l.heard, text)
	}
	return l
}

func TestTheWholeCourseInLines(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Japanese} {
		t.Run(string(lang), func(t *testing.T) { finishTheCourse(t, lang) })
	}
}

func finishTheCourse(t *testing.T, lang text.Lang) {
	options := tutor.Options{Pack: uitest.Course(t), Seed: pack.DefaultSeed, Lang: lang, Setups: new(attempt.Setups)}
	words := text.New(lang)
	lessons, err := options.Pack.Lessons()
	if err != nil {
		t.Fatal(err)
	}
	listenTo(t, options, lessons[0].ID, func(l *listener) {
		for _, lesson := range lessons {
			for _, step := range lesson.Steps {
				l.finish(step, options, words)
			}
		}
		l.hears(words.T("plain.menu_steps"))
		for _, lesson := range l.session.Snapshot().Menu {
			if at := slices.IndexFunc(lesson.Steps, func(s tutor.MenuStep) bool { return !s.Passed }); at >= 0 {
				t.Errorf("%s/%s is not recorded as done", lesson.ID, lesson.Steps[at].ID)
			}
		}
	})
}

// finish passes the open step with its model answer, and leaves it.
func (l *listener) finish(step *pack.Step, options tutor.Options, words *text.Catalog) {
	open := l.session.Snapshot().Step
	if open.Lesson+"/"+open.ID != step.Place() {
		l.t.Fatalf("%s is not open:\n%s", step.Place(), l.heard)
	}
	l.hears(words.T("plain.step", "number", open.Number, "of", open.Of, "kind", text.M("task.kind_"+string(step.Kind)), "title", step.Words(options.Lang).Title))
	said := l.heard
	if step.Kind.Graded() {
		plan, err := step.Plan(options.Seed)
		if err != nil {
			l.t.Fatal(err)
		}
		lines, err := check.New(plan, options.Setups).Solution(l.t.Context())
		if err != nil {
			l.t.Fatal(err)
		}
		for _, typed := range lines {
			said += typed + "\n" + l.types(typed).heard
		}
	}
	for strings.Contains(l.heard, words.T("screen.ask_run", "line", "")) {
		said += "\n" + l.types("").heard
	}
	if strings.Count(said, words.T("plain.next")+"\n")+strings.Count(said, words.T("plain.finished")) != 1 {
		l.t.Fatalf("%s does not say once that it is over:\n%s", step.Place(), said)
	}
	l.t.Log(said)
	l.types("")
}

func TestOnlyNewsIsSaid(t *testing.T) {
	listen(t, "start/set", func(l *listener) {
		l.hears("Store Tokyo under the key city", "Goal: ")
		l.types("SET city tokyo").hears("OK\n", "Not yet: ", "but got tokyo", "exactly as typed")
		l.types("PING").hearsOnly("PONG\n> ")
		l.types(":hint").hears("Hint 1 of")
		l.types(":hint").hears("Hint ", "Hint 2 of")
		l.types(":task").hears("Store Tokyo", "Not yet: ", "Hint 1 of", "Hint 2 of")
		l.types(":undo").hearsOnly("Took back PING\n> ")
		l.types("MSET city Tokyo").hears("Passed.", "Model answer: SET city Tokyo", "Enter for the next step.")
		l.types("PING").hearsOnly("PONG\n> ")
	})
}

func TestPicturesInWords(t *testing.T) {
	listen(t, "", func(l *listener) {
		l.types(":fill zset board 1000")
		l.types("ZRANK board m500").hears("(integer) 500", "O(log N)")
		l.types(":xray").hears("stored as skiplist")
		l.types(":replay next").hears("1. ")
		l.types(":replay next").hears("2. ")
		l.types(":replay back").hears("1. ")
		l.types(":cost").hears("N = 1,000", "links followed")
		l.types(":grow").hears("then logarithmic", "100,000 members: ")
		l.types(":keys").hears("The database has 1 key.")
		l.types(":data").types("ZRANGE board 0 -1").hears("993 more lines")
		l.types(":zoom console").hears(`"m500"`)
		l.types(":lab pareto items 500 requests 2000").hears("Chart: ", "policy is allkeys-lru")
		l.types(":help get").hears("GET key\n")
		l.types(":scroll up").hears("only works on the full screen")
	})
}

func TestControlCharactersStayText(t *testing.T) {
	listen(t, "", func(l *listener) {
		l.types(`SET "\x1b[2J" "\x1b]0;x\a"`).types(":data").hears(`\x1b]0;x`)
		l.types(`"\x1b[2J"`).hears("unknown command").types(":help \x1b[2J").hears("no help on")
	})
}

func TestWaitsAndCtrlC(t *testing.T) {
	listen(t, "", func(l *listener) {
		l.interrupt().hears("To quit")
		l.types("BLPOP jobs 0").hears("Waiting").interrupt().hears("The wait was ended")
		l.types("BLPOP jobs 1")
		time.Sleep(2 * time.Second)
		l.settle().hears("(nil)")
		if _, err := io.WriteString(l.keyboard, "EVAL 'while true do end' 0\n"); err != nil {
			t.Fatal(err)
		}
		l.interrupt().hears("Stopped").types("PING").hears("PONG")
	})
}
