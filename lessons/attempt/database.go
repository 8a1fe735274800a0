package attempt

import (
	"maps"
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
)

// parseDatabase reads the words after :db.
func parseDatabase(args []string) func(*turn) {
	if len(args) == 0 {
		return (*turn).selectRows
	}
	switch verb := strings.ToLower(args[0]); {
	case verb == "select" && len(args) == 1:
		return (*turn).selectRows
	case verb == "update" && len(args) == 3:
		return func(t *turn) { t.updateRow(args[1], args[2]) }
	case (verb == "commit" || verb == "rollback") && len(args) == 1:
		return func(t *turn) { t.endTransaction(verb) }
	case verb == "read" && len(args) == 2:
		return func(t *turn) { t.readThrough(args[1]) }
	}
	return nil
}

func (t *turn) noteRow(id, row, value string) {
	t.entry.Notes = append(t.entry.Notes, text.M("actor."+id, "row", resp.Quote(row), "value", resp.Quote(value)))
}

func (t *turn) selectRows() {
	rows := t.database.Committed()
	for _, row := range slices.Sorted(maps.Keys(rows)) {
		if value, pending := t.database.Pending()[row]; pending {
			t.noteRow("row_pending", row, value)
		} else {
			t.noteRow("row", row, rows[row])
		}
	}
}

// statement makes a statement a command of the job, which a rival or a crash can come before.
// It counts as a write to the keys that cache its rows.
func (t *turn) statement(verb string, rows ...string) (goOn bool) {
	if !t.may() {
		return false
	}
	if t.record != nil {
		if t.record.Sent++; !t.record.work.pipelined {
			t.record.work.name = ":db " + verb
		}
		for _, row := range rows {
			t.record.noteKey(row, true)
		}
	}
	return true
}

func (t *turn) updateRow(row, value string) {
	switch {
	case !t.statement("update", row):
	case t.database.Update(row, value):
		t.noteRow("row_pending", row, value)
	default:
		t.noteRow("no_row", row, "")
	}
}

func (t *turn) endTransaction(verb string) {
	rows := slices.Collect(maps.Keys(t.database.Pending()))
	if !t.statement(verb, rows...) {
		return
	}
	if verb == "commit" {
		t.database.Commit()
	} else {
		t.database.Rollback()
	}
	if t.record != nil {
		t.record.Committed = verb == "commit"
	}
	t.entry.Notes = append(t.entry.Notes, text.M("actor."+verb, "count", len(rows)))
}

// readThrough reads as a page would: from Redis or, on a miss, from the committed row, which it then caches.
func (t *turn) readThrough(row string) {
	value, exists := t.database.Committed()[row]
	if !exists {
		t.noteRow("no_row", row, "")
		return
	}
	get := []string{"GET", row}
	switch reply, sent := t.send(get, true); {
	case !sent:
	case reply.IsError():
		t.answer(get, reply)
	case !reply.IsNull():
		t.noteRow("hit", row, reply.Str)
	default:
		if _, sent := t.send([]string{"SET", row, value}, true); sent {
			t.noteRow("miss", row, value)
		}
	}
	t.collect()
}
