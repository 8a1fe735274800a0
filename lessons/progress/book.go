package progress

import (
	"database/sql"
	"maps"
	"slices"
	"time"

	"kvtutor/lessons/attempt"
)

// The prompt's history keeps this many lines, of up to this many bytes each.
const (
	MaxHistory     = 1000
	maxHistoryLine = 16 << 10
)

// Setting names something that a book remembers for the learner.
type Setting string

// The settings.
const (
	Place     Setting = "place" // the step that was open last
	Language  Setting = "lang"
	ExamBegan Setting = "exam_began" // in Unix milliseconds
	ExamLimit Setting = "exam_limit" // as time.Duration prints it
)

// Book is one learner's progress in one pack. Changes are kept in memory until
// Save. It is not safe for concurrent use.
type Book struct {
	store         *Store // nil for a book that is kept in memory alone
	learner, pack string

	passes   map[string]bool
	settings map[Setting]string
	history  []string
	latest   map[string]*page

	unsaved changes
}

type changes struct {
	passes   []string
	settings map[Setting]string
	history  []string
	pages    []*page
}

// page is a transcript, and how much of it the file holds.
type page struct {
	transcript *attempt.Transcript
	id         int64 // 0 until it is in the file
	saved      int
}

// NewBook returns an empty book that is never written anywhere.
func NewBook() *Book {
	return &Book{passes: map[string]bool{}, settings: map[Setting]string{}, latest: map[string]*page{}}
}

// Book reads a learner's progress; the one learner of a personal store has the
// name "". Beside an error, which says what to tell them, the book still works.
func (s *Store) Book(learner, pack string) (*Book, error) {
	b := NewBook()
	b.store, b.learner, b.pack = s, learner, pack
	if err := b.Refresh(); err != nil {
		return b, err
	}
	err := s.read(func(rows *sql.Rows) error {
		var name Setting
		var value string
		err := rows.Scan(&name, &value)
		b.settings[name] = value
		return err
	}, "SELECT name, value FROM settings WHERE learner = ? AND pack = ?", learner, pack)
	if err != nil {
		return b, err
	}
	return b, s.read(func(rows *sql.Rows) error {
		var line string
		err := rows.Scan(&line)
		b.history = append(b.history, line)
		return err
	}, "SELECT line FROM history WHERE learner = ? ORDER BY id", learner)
}

// Refresh takes in the passes that another tutor has saved meanwhile.
func (b *Book) Refresh() error {
	if b.store == nil {
		return nil
	}
	return b.store.read(func(rows *sql.Rows) error {
		var step string
		err := rows.Scan(&step)
		b.passes[step] = true
		return err
	}, "SELECT step FROM passes WHERE learner = ? AND pack = ?", b.learner, b.pack)
}

// Passed reports whether a step, "LESSON/STEP", has ever been passed.
func (b *Book) Passed(step string) bool { return b.passes[step] }

// Pass records a pass. Nothing takes it away.
func (b *Book) Pass(step string) {
	if !b.passes[step] {
		b.passes[step] = true
		b.unsaved.passes = append(b.unsaved.passes, step)
	}
}

// Get returns a setting, or "".
func (b *Book) Get(name Setting) string { return b.settings[name] }

// Set changes a setting.
func (b *Book) Set(name Setting, value string) {
	if b.unsaved.settings == nil {
		b.unsaved.settings = map[Setting]string{}
	}
	b.settings[name], b.unsaved.settings[name] = value, value
}

// History returns the lines typed, oldest first. Later calls to Remember leave the result alone.
func (b *Book) History() []string { return slices.Clip(b.history) }

// Remember adds a line to the history, unless it repeats the last.
func (b *Book) Remember(line string) {
	if len(line) > maxHistoryLine || len(b.history) > 0 && b.history[len(b.history)-1] == line {
		return
	}
	b.history = newest(append(b.history, line))
	b.unsaved.history = newest(append(b.unsaved.history, line))
}

func newest(lines []string) []string { return lines[max(len(lines)-MaxHistory, 0):] }

// Keep makes a transcript the latest of its step, and has the next Save write its new events.
func (b *Book) Keep(t *attempt.Transcript) {
	p := b.latest[t.Step]
	if p == nil || p.transcript != t {
		p = &page{transcript: t}
		b.latest[t.Step] = p
	}
	if p.saved < len(t.Events) {
		b.noteHelp(t)
	}
	if p.saved < len(t.Events) && !slices.Contains(b.unsaved.pages, p) {
		b.unsaved.pages = append(b.unsaved.pages, p)
	}
}

// Latest returns the most recent attempt at a step, or nil.
func (b *Book) Latest(step string) (*attempt.Transcript, error) {
	if b.latest[step] == nil {
		pages, err := b.pages("id = (SELECT attempt FROM latest WHERE learner = ? AND pack = ? AND step = ?)", step)
		if err != nil || len(pages) == 0 {
			return nil, err
		}
		b.latest[step] = pages[0]
	}
	return b.latest[step].transcript, nil
}

// Transcripts returns every saved attempt, oldest first.
func (b *Book) Transcripts() ([]*attempt.Transcript, error) {
	pages, err := b.pages("learner = ? AND pack = ?")
	transcripts := make([]*attempt.Transcript, len(pages))
	for i, p := range pages {
		transcripts[i] = p.transcript
	}
	return transcripts, err
}

// pages reads the attempts that meet a condition, whose first two parameters are the learner and the pack.
func (b *Book) pages(condition string, more ...any) (pages []*page, err error) {
	if b.store == nil {
		return nil, nil
	}
	err = b.store.read(func(rows *sql.Rows) error {
		var id, seed int64
		var h attempt.Header
		var e attempt.Event
		if err := rows.Scan(&id, &h.Format, &h.Step, &seed, &h.Hash, &h.Engine, &e.Kind, &e.Client, &e.Text, &e.N); err != nil {
			return err
		}
		if h.Seed = uint64(seed); len(pages) == 0 || pages[len(pages)-1].id != id {
			pages = append(pages, &page{transcript: &attempt.Transcript{Header: h}, id: id})
		}
		p := pages[len(pages)-1]
		p.transcript.Events = append(p.transcript.Events, e)
		p.saved++
		return nil
	}, `SELECT id, format, step, seed, hash, engine, kind, client, text, n FROM attempts JOIN events ON attempt = id
		WHERE `+condition+` ORDER BY id, number`, append([]any{b.learner, b.pack}, more...)...)
	return pages, err
}

// Save writes all changes at once. After an error they wait for the next call.
func (b *Book) Save() error {
	c := b.unsaved
	if b.store == nil || len(c.passes)+len(c.settings)+len(c.history)+len(c.pages) == 0 {
		b.unsaved = changes{}
		return nil
	}
	ids := make([]int64, len(c.pages))
	err := b.store.write(func(tx *sql.Tx) error {
		w := &writer{tx: tx, learner: b.learner, pack: b.pack, now: time.Now().UnixMilli()}
		for _, step := range c.passes {
			w.exec("INSERT OR IGNORE INTO passes VALUES (?, ?, ?, ?)", b.learner, b.pack, step, w.now)
		}
		for _, name := range slices.Sorted(maps.Keys(c.settings)) {
			w.exec("REPLACE INTO settings VALUES (?, ?, ?, ?)", b.learner, b.pack, name, c.settings[name])
		}
		w.history(c.history)
		for i, p := range c.pages {
			ids[i] = w.page(p)
		}
		return w.err
	})
	if err != nil {
		return err
	}
	for i, p := range c.pages {
		p.id, p.saved = ids[i], len(p.transcript.Events)
	}
	b.unsaved = changes{}
	return nil
}

// writer runs statements until one fails.
type writer struct {
	tx            *sql.Tx
	learner, pack string
	now           int64
	err           error
}

func (w *writer) exec(statement string, args ...any) {
	if w.err == nil {
		_, w.err = w.tx.Exec(statement, args...)
	}
}

func (w *writer) number(query string, args ...any) (n int64) {
	if w.err == nil {
		w.err = w.tx.QueryRow(query, args...).Scan(&n)
	}
	return n
}

func (w *writer) history(lines []string) {
	for _, line := range lines {
		w.exec("INSERT INTO history (learner, line) VALUES (?, ?)", w.learner, []byte(line))
	}
	if len(lines) > 0 {
		w.exec(`DELETE FROM history WHERE learner = ?1 AND id <=
			(SELECT id FROM history WHERE learner = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)`, w.learner, MaxHistory)
	}
}

// page appends a transcript's new events and returns its id. If another tutor
// has added to the same attempt, this one's goes on as a copy, so both stay whole.
func (w *writer) page(p *page) int64 {
	t, id, from := p.transcript, p.id, p.saved
	if id == 0 || w.number("SELECT coalesce(max(number) + 1, 0) FROM events WHERE attempt = ?", id) != int64(from) {
		id, from = w.number("INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
			w.learner, w.pack, t.Step, t.Format, int64(t.Seed), t.Hash, t.Engine), 0
	}
	for i, e := range t.Events[from:] {
		w.exec("INSERT INTO events VALUES (?, ?, ?, ?, CAST(? AS BLOB), ?, ?)", id, from+i, e.Kind, e.Client, e.Text, e.N, w.now)
	}
	w.exec("REPLACE INTO latest VALUES (?, ?, ?, ?)", w.learner, w.pack, t.Step, id)
	return id
}
