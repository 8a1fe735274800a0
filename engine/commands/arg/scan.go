package arg

import (
	"strconv"
	"strings"

	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// Cursor reads the cursor of SCAN or one of its kin.
func Cursor(s string) (uint64, error) {
	const invalid = resp.Error("ERR invalid cursor")
	if n, err := Int(s); err == nil {
		if n < 0 {
			return 0, invalid
		}
		return uint64(n), nil
	}
	// What is not a plain integer goes to C's strtoull, which is laxer.
	s, _, _ = strings.Cut(s, "\x00")
	digits, negative := strings.CutPrefix(strings.TrimLeft(s, " \t\n\v\f\r"), "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	n, err := strconv.ParseUint(digits, 10, 64)
	if err != nil {
		return 0, invalid
	}
	if negative {
		n = -n
	}
	return n, nil
}

// Filter matches names against a glob pattern, counting the work. Once Err is
// set, by too much work or by a cancel, nothing matches.
type Filter struct {
	Err     error
	call    *core.Call
	pattern string
}

// NewFilter returns the filter for a pattern.
func NewFilter(c *core.Call, pattern string) *Filter { return &Filter{call: c, pattern: pattern} }

// Match reports whether a name fits.
func (f *Filter) Match(name string) (fits bool) {
	if f.pattern == "*" {
		return true
	}
	if f.Err == nil {
		fits, f.Err = core.Match(f.call.Meter, f.pattern, name)
	}
	if f.Err == nil {
		f.Err = f.call.Check()
	}
	return fits
}

// Scan is the options of SCAN or one of its kin.
type Scan struct {
	*Filter
	Count    int64
	Type     string // SCAN's, if HasType
	HasType  bool
	NoValues bool // HSCAN's
}

// ScanOptions reads the words after the cursor.
func ScanOptions(c *core.Call, words []string) (Scan, error) {
	const defaultCount = 10
	s := Scan{Filter: NewFilter(c, "*"), Count: defaultCount}
	for i := 0; i < len(words); i += 2 {
		var err error
		switch word, more := words[i], i+1 < len(words); {
		case Is(word, "count") && more:
			if s.Count, err = Int(words[i+1]); err == nil && s.Count < 1 {
				err = ErrSyntax
			}
		case Is(word, "match") && more:
			s.pattern = words[i+1]
		case Is(word, "type") && more && c.Command.Name == "scan":
			s.Type, s.HasType = words[i+1], true
		case Is(word, "novalues") && c.Command.Name == "hscan":
			s.NoValues = true
			i--
		case Is(word, "novalues"):
			err = resp.Error("ERR NOVALUES option can only be used in HSCAN")
		default:
			err = ErrSyntax
		}
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

// Page is the reply for one page, unless matching failed.
func (s Scan) Page(next uint64, items []string) (resp.Value, error) {
	return resp.Array(resp.Bulk(strconv.FormatUint(next, 10)), resp.Bulks(items)), s.Err
}
