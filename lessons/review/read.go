package review

import (
	"errors"
	"io"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/engine/table"
	"kvtutor/lessons/colon"
	"kvtutor/lessons/line"
)

// Report is what a review of a file came to.
type Report struct {
	Findings []Finding
	Commands int
	// Skipped counts the lines that could not be reviewed. Reasons has the first few of them.
	Skipped int
	Reasons []text.Message
}

// The limits on a file.
const (
	maxReasons = 5
	maxQueued  = 10_000 // a longer transaction in a list is taken to run as it is read
	maxClients = 16
)

// Read reviews a MONITOR log or a list of commands. A list is taken to start at
// now. It fails on a file that is mostly something else.
func Read(file io.Reader, now time.Time) (Report, error) {
	r := reader{reviewer: New(), now: now.UnixMilli(), seats: map[string]*seat{}}
	r.sit("1")
	for s, err := range line.Read(file) {
		r.number++
		if refusal, ok := errors.AsType[*line.Refusal](err); ok {
			return Report{}, &text.Error{Message: r.here(refusal.Message)}
		} else if err != nil {
			return Report{}, err
		}
		if why := r.line(s); !why.IsZero() {
			if r.report.Skipped++; r.report.Skipped <= maxReasons {
				r.report.Reasons = append(r.report.Reasons, r.here(why))
			}
		}
	}
	if r.report.Skipped > r.report.Commands {
		return Report{}, text.Fail("review.not_a_log", "why", r.report.Reasons[0])
	}
	r.report.Findings = r.reviewer.Findings()
	return r.report, nil
}

type reader struct {
	reviewer *Reviewer
	report   Report
	number   int
	args     []string

	// The state of a list of commands.
	now   int64
	seats map[string]*seat
	seat  *seat
}

// seat is one client of a list.
type seat struct {
	name  string
	db    int
	multi bool
	queue []Event
}

func (r *reader) here(why text.Message) text.Message {
	return text.M("review.at_line", "line", text.Number(r.number), "why", why)
}

// line reviews one line, or says why it cannot.
func (r *reader) line(s string) (why text.Message) {
	e := Event{Line: r.number}
	if words, ok := monitored(unquoted(s), &e); ok {
		args, err := appendWords(r.args[:0], words)
		if err != nil || len(args) == 0 {
			return text.M("review.cut_short")
		}
		if r.args = args; e.resolve(args).IsZero() {
			r.reviewer.See(&e)
		}
		// A server only logs what it ran, so any other is a module's command or a newer version's.
		r.report.Commands++
		return why
	}
	if isReply(s) {
		return why
	}
	l, refusal := line.Parse(s)
	switch {
	case refusal != nil:
		return refusal.Message
	case l.IsBlank():
		return why
	case l.IsColon():
		return r.colon(l.Args)
	}
	if why = e.resolve(l.Args); why.IsZero() {
		e.At, e.Client = r.now, r.seat.name
		for range l.Repeat {
			r.send(e)
		}
	}
	return why
}

func (e *Event) resolve(args []string) (why text.Message) {
	e.Args, e.Command = args, table.Find(args...)
	switch {
	case e.Command == nil:
		return text.M("review.unknown_command", "name", Shown(args[0]))
	case !e.Command.Accepts(len(args)):
		return text.M("review.wrong_arguments", "usage", e.Command.Synopsis())
	}
	return why
}

// send holds a transaction's commands back until its EXEC, as a server would.
func (r *reader) send(e Event) {
	r.report.Commands++
	s, name := r.seat, e.Command.Name
	if s.multi && name != "exec" && name != "discard" && len(s.queue) < maxQueued {
		s.queue = append(s.queue, e)
		return
	}
	if name != "discard" {
		for i := range s.queue {
			s.queue[i].At = e.At
			r.run(&s.queue[i])
		}
	}
	s.queue, s.multi = s.queue[:0], name == "multi"
	r.run(&e)
}

func (r *reader) run(e *Event) {
	if e.Command.Name == "select" {
		if db, ok := e.Number(1); ok && db >= 0 && db < databases {
			r.seat.db = int(db)
		}
	}
	e.DB = r.seat.db
	r.reviewer.See(e)
}

// colon follows the lines that say when, and by whom, the next commands are sent.
func (r *reader) colon(args []string) (why text.Message) {
	known, ok := colon.Lookup(args[0])
	switch rest := strings.Join(args[1:], ""); {
	case !ok:
		return text.M("review.unknown_command", "name", Shown(args[0]))
	case known.Name == "wait":
		d, ok := colon.Duration(rest)
		if !ok {
			return known.Misuse()
		}
		r.now += d.Milliseconds()
	case known.Name == "client":
		if rest == "" || r.seats[rest] == nil && len(r.seats) == maxClients {
			return known.Misuse()
		}
		r.sit(rest)
	case oneOf(known.Name, "fill", "repeat", "scan"):
		return text.M("review.needs_engine", "name", ":"+known.Name)
	}
	return why
}

func (r *reader) sit(name string) {
	if r.seats[name] == nil {
		r.seats[name] = &seat{name: name}
	}
	r.seat = r.seats[name]
}
