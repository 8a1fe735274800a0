// Package progress keeps what learners have done, in one SQLite file.
//
// A Store is the file, and a Book is one learner's progress in one pack. A book
// works from memory and writes through, so a disk that is full, read-only or
// holds a damaged or newer file costs the learner a warning and nothing else.
// What could not be written is tried again at the next save.
package progress

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"kvtutor/content/text"
)

// FileName is the name of the file in the data folder.
const FileName = "progress.db"

const (
	schemaVersion = 1
	applicationID = 0x6b767475 // "kvtu"
	busyTimeout   = 3 * time.Second
)

const schema = `
CREATE TABLE attempts (
	id INTEGER PRIMARY KEY, learner TEXT NOT NULL, pack TEXT NOT NULL, step TEXT NOT NULL,
	format INTEGER NOT NULL, seed INTEGER NOT NULL, hash TEXT NOT NULL, engine TEXT NOT NULL
);
CREATE INDEX attempts_by_learner ON attempts (learner, pack);
CREATE TABLE events (
	attempt INTEGER NOT NULL REFERENCES attempts, number INTEGER NOT NULL,
	kind TEXT NOT NULL, client INTEGER NOT NULL, text BLOB NOT NULL, n INTEGER NOT NULL,
	at INTEGER NOT NULL, -- Unix milliseconds, when it was saved
	PRIMARY KEY (attempt, number)
);
CREATE TABLE latest (
	learner TEXT, pack TEXT, step TEXT, attempt INTEGER NOT NULL REFERENCES attempts,
	PRIMARY KEY (learner, pack, step)
);
CREATE TABLE passes (learner TEXT, pack TEXT, step TEXT, at INTEGER NOT NULL, PRIMARY KEY (learner, pack, step));
CREATE TABLE settings (learner TEXT, pack TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (learner, pack, name));
CREATE TABLE history (id INTEGER PRIMARY KEY, learner TEXT NOT NULL, line BLOB NOT NULL);
CREATE INDEX history_by_learner ON history (learner, id);
`

// Store is the file of a data folder. It is safe for concurrent use, also by
// several processes. The file is made at the first write.
type Store struct {
	path string

	writing chan struct{} // held by whoever commits
	queue   sync.Mutex
	waiting []pending

	mu             sync.Mutex
	reader, writer *sql.DB
	// refusal is set once the file is known to be one that must be left alone.
	refusal error
}

// Open returns the store of a data folder, without touching the disk.
func Open(dir string) *Store {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return &Store{path: filepath.Join(dir, FileName), writing: make(chan struct{}, 1)}
}

// Close closes the file.
func (s *Store) Close() error {
	s.writing <- struct{}{}
	defer func() { <-s.writing }()
	s.mu.Lock()
	defer s.mu.Unlock()
	var errs []error
	// The last connection to close folds the log into the file, which only the writer can do.
	for _, db := range []*sql.DB{s.reader, s.writer} {
		if db != nil {
			errs = append(errs, db.Close())
		}
	}
	s.reader, s.writer = nil, nil
	return errors.Join(errs...)
}

func (s *Store) connect(options string) (*sql.DB, error) {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.path), "/")}
	db, err := sql.Open("sqlite", fmt.Sprintf("%s?_pragma=busy_timeout(%d)&%s", &address, busyTimeout.Milliseconds(), options))
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// inspect opens the file for reading, if it exists and is sound. A connection
// that cannot write is the only kind that is sure to leave a bad file as it is.
func (s *Store) inspect() error {
	if s.refusal != nil || s.reader != nil {
		return s.refusal
	}
	if _, err := os.Stat(s.path); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	err := s.inspectWith("mode=ro")
	if code := codeOf(err); code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_IOERR {
		// Reading beside a log takes a side file, which this disk can't hold.
		err = s.inspectWith("mode=ro&immutable=1")
	}
	return err
}

func (s *Store) inspectWith(options string) error {
	db, err := s.connect(options)
	if err != nil {
		return err
	}
	var application, version, tables int
	var health string
	err = db.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema), quick_check
		FROM pragma_application_id, pragma_user_version, pragma_quick_check LIMIT 1`).Scan(&application, &version, &tables, &health)
	switch {
	case err != nil:
	case application == applicationID && version > schemaVersion:
		s.refusal = text.Fail("progress.newer", "file", s.path)
	case health != "ok" || tables > 0 && (application != applicationID || version != schemaVersion):
		s.refusal = text.Fail("progress.damaged", "file", s.path)
	case tables > 0:
		s.reader = db
		return nil
	}
	return errors.Join(err, s.refusal, db.Close())
}

// read runs a query, unless there is no file yet.
func (s *Store) read(scan func(*sql.Rows) error, query string, args ...any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.explain(s.query(scan, query, args))
}

func (s *Store) query(scan func(*sql.Rows) error, query string, args []any) error {
	if err := s.inspect(); err != nil || s.reader == nil {
		return err
	}
	rows, err := s.reader.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// pending is a change that is waiting for the disk.
type pending struct {
	change func(*sql.Tx) error
	done   chan error
}

// write makes a change atomically, and returns once it is on the disk. Changes that
// arrive during a commit share the next one, or a room would queue for the disk line by line.
func (s *Store) write(change func(*sql.Tx) error) error {
	own := pending{change, make(chan error, 1)}
	s.queue.Lock()
	s.waiting = append(s.waiting, own)
	s.queue.Unlock()
	select {
	case err := <-own.done:
		return err
	case s.writing <- struct{}{}:
		s.commitWaiting()
		return <-own.done
	}
}

func (s *Store) commitWaiting() {
	defer func() { <-s.writing }()
	s.queue.Lock()
	batch := s.waiting
	s.waiting = nil
	s.queue.Unlock()
	if len(batch) == 0 {
		return
	}
	err := errors.New("a save was interrupted") // what the others hear after a panic
	defer func() {
		for _, p := range batch {
			p.done <- err
		}
	}()
	err = s.commit(func(tx *sql.Tx) error {
		for _, p := range batch {
			if err := p.change(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

// commit lets go of the lock while it writes, so that reads do not wait for the disk.
func (s *Store) commit(change func(*sql.Tx) error) error {
	s.mu.Lock()
	err := s.refusal
	if err == nil && s.writer == nil {
		err = s.openWriter()
	}
	writer := s.writer
	s.mu.Unlock()
	if err == nil {
		err = transact(writer, change)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.explain(err)
}

func (s *Store) openWriter() error {
	if err := s.inspect(); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	db, err := s.connect("_pragma=synchronous(FULL)&_txlock=immediate")
	if err != nil {
		return err
	}
	// SQLite does not wait when two processes switch a new file to WAL at once.
	for deadline := time.Now().Add(busyTimeout); ; time.Sleep(5 * time.Millisecond) {
		if _, err = db.Exec("PRAGMA journal_mode=WAL"); codeOf(err) != sqlite3.SQLITE_BUSY || time.Now().After(deadline) {
			break
		}
	}
	if err == nil {
		err = transact(db, create)
	}
	if err != nil {
		return errors.Join(err, db.Close())
	}
	s.writer = db
	return nil
}

func create(tx *sql.Tx) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil || version != 0 {
		return err
	}
	_, err := tx.Exec(fmt.Sprintf("%s PRAGMA application_id=%d; PRAGMA user_version=%d;", schema, applicationID, schemaVersion))
	return err
}

func transact(db *sql.DB, change func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It does nothing after a commit, and otherwise the first error is the one to tell.
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// codeOf is SQLite's primary result code for an error, or 0.
func codeOf(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// explain turns an error into a *text.Error that says what the learner can do.
func (s *Store) explain(err error) error {
	code := codeOf(err)
	if code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB {
		s.refusal = text.Fail("progress.damaged", "file", s.path)
	}
	switch {
	case s.refusal != nil:
		return s.refusal
	case err == nil:
		return nil
	case code == sqlite3.SQLITE_FULL:
		return text.Fail("progress.full", "file", s.path)
	}
	return text.Fail("progress.unwritable", "file", s.path, "error", err.Error())
}
