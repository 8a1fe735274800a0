package report

import (
	"cmp"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"kvtutor/content/text"
)

// Format is a way of writing a report.
type Format string

// The formats.
const (
	Table Format = "table"
	CSV   Format = "csv"
	JSON  Format = "json"
	JUnit Format = "junit"
	HTML  Format = "html"
)

// ParseFormat reads a format's name, in any letter case.
func ParseFormat(name string) (Format, error) {
	format := Format(strings.ToLower(name))
	if !slices.Contains([]Format{Table, CSV, JSON, JUnit, HTML}, format) {
		return "", text.Fail("report.bad_format")
	}
	return format, nil
}

// FormatOf is the format that a file's name suggests, or else Table.
func FormatOf(file string) Format {
	byExtension := map[string]Format{".csv": CSV, ".json": JSON, ".xml": JUnit, ".html": HTML, ".htm": HTML}
	return cmp.Or(byExtension[strings.ToLower(filepath.Ext(file))], Table)
}

// Write writes the report. Only JUnit and HTML name the work that was refused.
func (r *Report) Write(w io.Writer, format Format, words *text.Catalog) error {
	switch format {
	case CSV:
		return r.writeCSV(w, words)
	case JSON:
		return r.writeJSON(w, words)
	case JUnit:
		return r.writeJUnit(w, words)
	case HTML:
		return r.writeHTML(w, words)
	}
	return r.writeTable(w, words)
}

// Say names the work, and says why it was refused.
func (r Refusal) Say(words *text.Catalog) string {
	return plain(words.T("report.refused", "source", r.Source, "why", r.Why))
}

// plain spells out whatever in a learner's text would act on a terminal, or reorder a page.
func plain(s string) string {
	var out strings.Builder
	for s != "" {
		c, size := utf8.DecodeRuneInString(s)
		if c == utf8.RuneError || !unicode.IsGraphic(c) {
			out.WriteString(strings.Trim(strconv.QuoteToASCII(s[:size]), `"`))
		} else {
			out.WriteRune(c)
		}
		s = s[size:]
	}
	return out.String()
}

// some lists the first few of some steps.
func some(places []string) text.Message {
	const shown = 4
	if len(places) <= shown {
		return text.Plain(strings.Join(places, ", "))
	}
	return text.M("check.more", "items", strings.Join(places[:shown], ", "), "count", len(places)-shown)
}

func sayAll(words *text.Catalog, messages []text.Message) []string {
	said := make([]string, len(messages))
	for i, m := range messages {
		said[i] = plain(words.Say(m))
	}
	return said
}

// costOf tells no cost, as of a question or a step that was not passed, from a small one.
func costOf(steps int64) string {
	if steps == 0 {
		return "-"
	}
	return text.Number(steps)
}

func rounded(score float64) float64 { return math.Round(100*score) / 100 }

func points(score float64) string { return strconv.FormatFloat(rounded(score), 'f', -1, 64) }

func percent(share float64) string { return strconv.Itoa(int(math.Round(100*share))) + "%" }
