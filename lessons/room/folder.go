package room

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"kvtutor/content/text"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/report"
	"kvtutor/lessons/tutor"
)

const (
	fileName      = "room.db"
	schemaVersion = 1
)

// Times are in Unix milliseconds, and 0 for none.
const schema = `
CREATE TABLE room (info TEXT NOT NULL, beat INTEGER NOT NULL, live INTEGER NOT NULL, locked INTEGER NOT NULL);
INSERT INTO room VALUES ('{}', 0, 0, 0);
CREATE TABLE learners (id TEXT PRIMARY KEY, name TEXT NOT NULL, hand INTEGER NOT NULL, standing TEXT NOT NULL);
`

// Info is how a room was last hosted.
type Info struct {
	Pack      string        `json:"pack"`
	PackDir   string        `json:"pack_dir"`
	Exam      bool          `json:"exam"`
	Seed      uint64        `json:"seed,string"`
	Each      int64         `json:"each"`
	Memory    int64         `json:"memory"`
	StepLimit int64         `json:"step_limit"`
	TimeLimit time.Duration `json:"time_limit"`
	Steps     []Step        `json:"steps"`
	Secret    string        `json:"secret"`
	Code      string        `json:"code"`
	JoinLine  string        `json:"join_line"`
}

// Step is one of the pack's steps.
type Step struct {
	Place  string `json:"place"`
	Graded bool   `json:"graded"`
}

// Folder is a room's files. It is safe for concurrent use, also by several processes.
type Folder struct {
	dir      string
	db       *sql.DB
	progress *progress.Store
}

// Watch opens a room that is being hosted, or has been.
func Watch(dir string) (*Folder, error) {
	if _, err := os.Stat(filepath.Join(dir, fileName)); err != nil {
		return nil, text.Fail("room.none", "dir", dir)
	}
	return openFolder(dir)
}

// Latest is the folder, among those in another, of the room that was hosted last.
func Latest(rooms string) (string, error) {
	entries, _ := os.ReadDir(rooms) // no folder is no room
	latest, at := "", time.Time{}
	for _, entry := range entries {
		f, err := Watch(filepath.Join(rooms, entry.Name()))
		if err != nil {
			continue
		}
		if p, err := f.pulse(); err == nil && p.at.After(at) {
			latest, at = f.dir, p.at
		}
		_ = f.Close()
	}
	if latest == "" {
		return "", text.Fail("room.none", "dir", rooms)
	}
	return latest, nil
}

func connect(path, options string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", address.String())
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// lock keeps a second host out. SQLite's lock works on every system, and ends with its process.
func lock(dir string) (io.Closer, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	db, err := connect(filepath.Join(dir, "host.lock"), "_pragma=locking_mode(EXCLUSIVE)")
	if err != nil {
		return nil, err
	}
	if _, err = db.Exec("BEGIN EXCLUSIVE; COMMIT"); err == nil {
		return db, nil
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == sqlite3.SQLITE_BUSY {
		err = text.Fail("room.already_hosted", "dir", dir)
	}
	return nil, errors.Join(err, db.Close())
}

func openFolder(dir string) (*Folder, error) {
	db, err := connect(filepath.Join(dir, fileName), "_pragma=busy_timeout(5000)&_pragma=synchronous(FULL)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, db: db, progress: progress.Open(dir)}
	var version int
	if err = db.QueryRow("PRAGMA user_version").Scan(&version); err == nil && version == 0 {
		_, err = db.Exec(fmt.Sprintf("PRAGMA journal_mode=WAL; BEGIN; %s PRAGMA user_version=%d; COMMIT", schema, schemaVersion))
	}
	if err = f.explain(err); version > schemaVersion {
		err = text.Fail("room.newer", "dir", dir)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return f, nil
}

func (f *Folder) explain(err error) error {
	if err == nil {
		return nil
	}
	return text.Fail("room.unusable", "file", filepath.Join(f.dir, fileName), "error", err.Error())
}

// Close closes the files.
func (f *Folder) Close() error { return errors.Join(f.progress.Close(), f.db.Close()) }

func encode[T Info | Standing](v T) []byte {
	encoded, _ := json.Marshal(v) // both are plain data
	return encoded
}

// Info reads how the room was last hosted.
func (f *Folder) Info() (info Info, err error) {
	var encoded []byte
	if err = f.db.QueryRow("SELECT info FROM room").Scan(&encoded); err == nil {
		err = json.Unmarshal(encoded, &info)
	}
	return info, f.explain(err)
}

func (f *Folder) exec(statement string, args ...any) error {
	_, err := f.db.Exec(statement, args...)
	return f.explain(err)
}

func (f *Folder) setInfo(info Info) error { return f.exec("UPDATE room SET info = ?", encode(info)) }

func (f *Folder) add(id string, l Learner) error {
	return f.exec("INSERT INTO learners VALUES (?, ?, 0, ?)", id, l.Name, encode(l.Standing))
}

// SetLocked says whether new names are turned away. Those who have one can always come back.
func (f *Folder) SetLocked(locked bool) error { return f.exec("UPDATE room SET locked = ?", locked) }

// pulse is when the host was last heard from and the room's state then.
type pulse struct {
	at           time.Time
	live, locked bool
}

func (f *Folder) pulse() (p pulse, err error) {
	var beat int64
	err = f.db.QueryRow("SELECT beat, live, locked FROM room").Scan(&beat, &p.live, &p.locked)
	p.at = time.UnixMilli(beat)
	return p, f.explain(err)
}

// LowerHand lowers a learner's hand, if it is up.
func (f *Folder) LowerHand(name string) error {
	return f.exec("UPDATE learners SET hand = 0 WHERE id = ? AND hand != 0", idOf(name))
}

func (f *Folder) toggleHand(id string) (raised bool, err error) {
	err = f.db.QueryRow("UPDATE learners SET hand = iif(hand = 0, ?, 0) WHERE id = ? RETURNING hand != 0", time.Now().UnixMilli(), id).Scan(&raised)
	return raised, f.explain(err)
}

func (f *Folder) setStandings(standings map[string][]byte, live bool) error {
	tx, err := f.db.BeginTx(context.Background(), nil)
	if err != nil {
		return f.explain(err)
	}
	_, err = tx.Exec("UPDATE room SET beat = ?, live = ?", time.Now().UnixMilli(), live)
	for id, standing := range standings {
		if err == nil {
			_, err = tx.Exec("UPDATE learners SET standing = ? WHERE id = ?", standing, id)
		}
	}
	if err != nil {
		return f.explain(errors.Join(err, tx.Rollback()))
	}
	return f.explain(tx.Commit())
}

// learners reads everyone who has joined, in the order that they did.
func (f *Folder) learners() (learners []Learner, err error) {
	rows, err := f.db.Query("SELECT name, hand, standing FROM learners ORDER BY rowid")
	if err != nil {
		return nil, f.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		var l Learner
		var hand int64
		var standing []byte
		if err = rows.Scan(&l.Name, &hand, &standing); err == nil {
			err = json.Unmarshal(standing, &l.Standing)
		}
		if err != nil {
			return nil, f.explain(err)
		}
		if hand != 0 {
			l.Hand = time.UnixMilli(hand)
		}
		learners = append(learners, l)
	}
	return learners, f.explain(rows.Err())
}

// Transcripts reads a learner's attempts, oldest first. That of the sandbox is of tutor.SandboxPlace.
func (f *Folder) Transcripts(name string) ([]*attempt.Transcript, error) {
	info, err := f.Info()
	if err != nil {
		return nil, err
	}
	book, err := f.progress.Book(idOf(name), info.Pack)
	if err != nil {
		return nil, err
	}
	return book.Transcripts()
}

// Work reads every learner's attempts at the pack's steps, to be graded.
func (f *Folder) Work() ([]report.Work, error) {
	learners, err := f.learners()
	work := make([]report.Work, len(learners))
	for i, l := range learners {
		transcripts, err := f.Transcripts(l.Name)
		if err != nil {
			return nil, err
		}
		inSandbox := func(t *attempt.Transcript) bool { return t.Step == tutor.SandboxPlace }
		work[i] = report.Work{Name: l.Name, Transcripts: slices.DeleteFunc(transcripts, inSandbox)}
	}
	return work, err
}
