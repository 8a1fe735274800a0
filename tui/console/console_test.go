package console

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kvtutor/content/text"
	"kvtutor/engine/resp"
	"kvtutor/lessons/attempt"
	"kvtutor/tui/canvas"
)

func entry(line string, values ...resp.Value) *attempt.Entry {
	e := &attempt.Entry{Line: line, Client: 1}
	for _, v := range values {
		e.Replies = append(e.Replies, attempt.Reply{Client: 1, Value: v, Protocol: resp.RESP2})
	}
	return e
}

func numbers(n int) resp.Value {
	items := make([]resp.Value, n)
	for i := range items {
		items[i] = resp.Bulk(strconv.Itoa(i))
	}
	return resp.Array(items...)
}

func logOf(look Look, entries ...*attempt.Entry) Log {
	look.Words, look.Width = text.New(text.English), 50
	return Log{}.With(Prepare(entries, nil), look)
}

func texts(lines []canvas.Line) []string {
	var rows []string
	for _, line := range lines {
		rows = append(rows, line.String())
	}
	return rows
}

func TestEntries(t *testing.T) {
	late := entry("RPUSH jobs a", resp.Int(1), resp.Bulk("a"))
	late.Replies[1].Client, late.Replies[1].Args, late.Replies[1].Late = 2, []string{"blmove"}, true
	refused := &attempt.Entry{Line: "GET a;", Refused: true, Notes: []text.Message{text.Plain("Not run.")}}
	log := logOf(Look{}, entry("GET a", resp.Bulk("猫\x1b")), entry("GET b", resp.Bulk("\xff")), entry("MGET c", resp.Array(resp.Bulk(strings.Repeat("x", 48)))), late, refused, entry("KEYS *", numbers(100)))
	want := []string{
		"> GET a", `"\xe7\x8c\xab\x1b" → 猫\x1b`,
		"> GET b", `"\xff"`,
		"> MGET c", `1) "` + strings.Repeat("x", 46), `   xx"`,
		"> RPUSH jobs a", "(integer) 1", "Client 2 gets its answer to BLMOVE:", `"a"`,
		"> GET a;", "! Not run.",
		"> KEYS *", `  1) "0"`, `  2) "1"`, `  3) "2"`, `  4) "3"`, `  5) "4"`, "… 93 more lines (:zoom console)", ` 99) "98"`, `100) "99"`,
	}
	if got := texts(log.Rows(0, log.Len())); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestAHugeReplyCostsOnlyItsWindow(t *testing.T) {
	log := logOf(Look{Unfolded: true}, entry("KEYS *", numbers(1_000_000)))
	var rows []canvas.Line
	allocations := testing.AllocsPerRun(1, func() { rows = log.Rows(700_000, 700_002) })
	if got := texts(rows); !slices.Equal(got, []string{` 700000) "699999"`, ` 700001) "700000"`}) || allocations > 100 {
		t.Errorf("%q took %v allocations", got, allocations)
	}
}

func TestAWindowIsAPartOfTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var entries []*attempt.Entry
		for range rapid.IntRange(1, 3).Draw(t, "entries") {
			e := entry("X")
			for _, n := range rapid.SliceOfN(rapid.IntRange(0, 70), 0, 3).Draw(t, "replies") {
				e.Replies = append(e.Replies, attempt.Reply{Value: numbers(n), Late: n%2 == 0})
			}
			e.Notes = []text.Message{text.Plain("note")}
			entries = append(entries, e)
		}
		log := logOf(Look{Unfolded: rapid.Bool().Draw(t, "unfolded")}, entries...)
		whole := texts(log.Rows(0, log.Len()))
		from := rapid.IntRange(0, log.Len()).Draw(t, "from")
		to := rapid.IntRange(from, log.Len()).Draw(t, "to")
		if got := texts(log.Rows(from, to)); len(whole) != log.Len() || !slices.Equal(got, whole[from:to]) {
			t.Fatalf("rows %d to %d of %d are %q", from, to, len(whole), got)
		}
	})
}
