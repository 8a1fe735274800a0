package progress

import (
	"bufio"
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"testing"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
)

const step = "start/set"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openBook(t *testing.T, dir, learner string) *Book {
	t.Helper()
	store := Open(dir)
	t.Cleanup(func() { _ = store.Close() })
	book, err := store.Book(learner, "course")
	must(t, err)
	return book
}

func enter(book *Book, line string) error {
	transcript, _ := book.Latest(step)
	if transcript == nil {
		transcript = &attempt.Transcript{Header: attempt.Header{Format: attempt.Format, Step: step, Seed: 1 << 63, Hash: "h", Engine: "1"}}
	}
	transcript.Events = append(transcript.Events, attempt.Event{Kind: attempt.Typed, Client: 1, Text: line})
	book.Keep(transcript)
	book.Remember(line)
	return book.Save()
}

func linesOf(t *testing.T, book *Book) (lines []string) {
	t.Helper()
	transcript, err := book.Latest(step)
	must(t, err)
	for _, e := range transcript.Events {
		lines = append(lines, e.Text)
	}
	return lines
}

func TestEverythingComesBack(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a b?#%", "日本")
	book := openBook(t, dir, "ana")
	book.Pass(step)
	book.Set(Place, step)
	must(t, enter(book, "SET a \xff\x00z"))
	must(t, enter(book, ""))

	again := openBook(t, dir, "ana")
	want, _ := book.Latest(step)
	if got, _ := again.Latest(step); !reflect.DeepEqual(got, want) {
		t.Errorf("transcript: got %+v, want %+v", got, want)
	}
	if !again.Passed(step) || again.Get(Place) != step || again.History()[0] != "SET a \xff\x00z" {
		t.Errorf("passed %v, place %q, history %q", again.Passed(step), again.Get(Place), again.History())
	}
	other := openBook(t, dir, "bo")
	if transcript, _ := other.Latest(step); transcript != nil || other.Passed(step) || len(other.History()) > 0 {
		t.Error("one learner sees another's progress")
	}
}

func TestHistoryIsBounded(t *testing.T) {
	dir := t.TempDir()
	book := openBook(t, dir, "")
	for i := range MaxHistory + 10 {
		if book.Remember(strconv.Itoa(i)); i == 500 {
			must(t, book.Save())
		}
	}
	must(t, book.Save())
	if got := openBook(t, dir, "").History(); len(got) != MaxHistory || got[0] != "10" {
		t.Errorf("%d lines from %s", len(got), got[0])
	}
}

func TestTwoTutorsKeepTheirAttemptsWhole(t *testing.T) {
	dir := t.TempDir()
	first := openBook(t, dir, "")
	must(t, enter(first, "both"))
	second := openBook(t, dir, "")
	linesOf(t, second)
	must(t, enter(first, "first"))
	must(t, enter(second, "second"))
	if got := linesOf(t, openBook(t, dir, "")); !reflect.DeepEqual(got, []string{"both", "second"}) {
		t.Errorf("latest is %q", got)
	}
	first.Pass(step)
	must(t, enter(first, "again"))
	if got := linesOf(t, openBook(t, dir, "")); !reflect.DeepEqual(got, []string{"both", "first", "again"}) {
		t.Errorf("latest is %q", got)
	}
	must(t, second.Refresh())
	if all, _ := second.Transcripts(); len(all) != 2 || !second.Passed(step) {
		t.Errorf("%d attempts, passed %v", len(all), second.Passed(step))
	}
}

func TestManyTutorsStartAtOnce(t *testing.T) {
	dir := t.TempDir()
	var tutors sync.WaitGroup
	for i := range 6 {
		tutors.Go(func() {
			store := Open(dir)
			defer store.Close()
			book, err := store.Book("", "course")
			book.Pass(strconv.Itoa(i))
			if saving := book.Save(); err != nil || saving != nil {
				t.Error(err, saving)
			}
		})
	}
	tutors.Wait()
	if got := len(openBook(t, dir, "").passes); got != 6 {
		t.Errorf("%d passes", got)
	}
}

func TestKilledTutorLosesNoSavedLine(t *testing.T) {
	if dir := os.Getenv("KVTUTOR_TEST_WRITER"); dir != "" {
		book := openBook(t, dir, "")
		for i := range 1_000_000 {
			must(t, enter(book, strconv.Itoa(i)))
			fmt.Println(i)
		}
	}
	dir := t.TempDir()
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "KVTUTOR_TEST_WRITER="+dir)
	out, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	acknowledged := 0
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if acknowledged++; acknowledged == 25 {
			must(t, child.Process.Kill())
		}
	}
	_ = child.Wait()
	book := openBook(t, dir, "")
	if got := len(linesOf(t, book)); acknowledged < 25 || got < acknowledged {
		t.Errorf("%d lines of %d acknowledged", got, acknowledged)
	}
	must(t, enter(book, "and on"))
}

func TestBadFilesAreLeftAlone(t *testing.T) {
	change := func(statement string) func(string, []byte) error {
		return func(path string, _ []byte) error {
			db, err := sql.Open("sqlite", path)
			if err != nil {
				return err
			}
			defer db.Close()
			_, err = db.Exec(statement)
			return err
		}
	}
	for name, c := range map[string]struct {
		spoil func(path string, sound []byte) error
		want  string
	}{
		"text":      {func(p string, _ []byte) error { return os.WriteFile(p, []byte("my notes\n"), 0o600) }, "progress.damaged"},
		"truncated": {func(p string, b []byte) error { return os.WriteFile(p, b[:len(b)/2], 0o600) }, "progress.damaged"},
		"scribbled": {func(p string, b []byte) error {
			copy(b[4096:], bytes.Repeat([]byte{7}, 9000))
			return os.WriteFile(p, b, 0o600)
		}, "progress.damaged"},
		"foreign": {change("PRAGMA application_id=5"), "progress.damaged"},
		"newer":   {change("PRAGMA user_version=99"), "progress.newer"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, FileName)
			book := openBook(t, dir, "")
			must(t, enter(book, "SET a 1"))
			must(t, book.store.Close())
			sound, err := os.ReadFile(path)
			must(t, err)
			must(t, c.spoil(path, sound))
			before, _ := os.ReadFile(path)

			store := Open(dir)
			book, opening := store.Book("", "course")
			saving := enter(book, "SET b 2")
			must(t, store.Close())
			if opening == nil || saving == nil || text.Of(opening).ID != c.want || text.Of(saving).ID != c.want {
				t.Errorf("opening: %v; saving: %v", opening, saving)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
			if got := linesOf(t, book); len(got) != 1 {
				t.Errorf("in memory: %q", got)
			}
		})
	}
}

func TestFullOrReadOnlyDiskIsCaughtUpWith(t *testing.T) {
	for want, pragmas := range map[string][2]string{
		"progress.full":       {"max_page_count=1", "max_page_count=100000"},
		"progress.unwritable": {"query_only=1", "query_only=0"},
	} {
		dir := t.TempDir()
		book := openBook(t, dir, "")
		must(t, enter(book, "before"))
		_, err := book.store.writer.Exec("PRAGMA " + pragmas[0])
		must(t, err)
		book.Pass(step)
		if err := enter(book, strings.Repeat("x", 1<<16)); err == nil || text.Of(err).ID != want {
			t.Errorf("got %v, want %s", err, want)
		}
		_, err = book.store.writer.Exec("PRAGMA " + pragmas[1])
		must(t, err)
		must(t, enter(book, "after"))
		if again := openBook(t, dir, ""); len(linesOf(t, again)) != 3 || !again.Passed(step) {
			t.Errorf("%s: lines or the pass were lost", want)
		}
	}
}

func TestProgressOnAReadOnlyDiskIsStillRead(t *testing.T) {
	if os.Geteuid() <= 0 {
		t.Skip("permissions do not bind this user")
	}
	dir := t.TempDir()
	book := openBook(t, dir, "")
	book.Pass(step)
	must(t, enter(book, "before"))
	must(t, book.store.Close())
	must(t, os.Chmod(filepath.Join(dir, FileName), 0o400))
	must(t, os.Chmod(dir, 0o500))
	defer func() { must(t, os.Chmod(dir, 0o700)) }()

	book = openBook(t, dir, "")
	if err := enter(book, "after"); err == nil || text.Of(err).ID != "progress.unwritable" {
		t.Errorf("got %v", err)
	}
	if got := linesOf(t, book); !book.Passed(step) || !reflect.DeepEqual(got, []string{"before", "after"}) {
		t.Errorf("passed %v, lines %q", book.Passed(step), got)
	}
}

func TestFolderThatCannotBeMade(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	book, _ := Open(filepath.Join(file, "data")).Book("", "course")
	if err := enter(book, "SET a 1"); err == nil || text.Of(err).ID != "progress.unwritable" {
		t.Errorf("got %v", err)
	}
}
