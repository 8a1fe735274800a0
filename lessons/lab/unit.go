package lab

import (
	"math"
	"strconv"
	"strings"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/colon"
)

// Unit says what a number measures, and so how it is read and written.
type Unit uint8

// The units.
const (
	Count    Unit = iota
	Share         // from 0 to 1, read and written in percent
	Seconds       // of work, or of a run
	Lifetime      // a TTL in whole seconds, or 0 for none
	Bytes
)

// Quantity is a number with its unit.
type Quantity struct {
	Value float64
	Unit  Unit
}

func count[T ~int | ~int64](n T) Quantity { return Quantity{float64(n), Count} }

func seconds(d time.Duration) Quantity { return Quantity{d.Seconds(), Seconds} }

// Say writes the quantity for a reader.
func (q Quantity) Say() text.Message {
	if q.Unit == Lifetime && q.Value == 0 {
		return say("no_ttl")
	}
	return text.Plain(q.String())
}

func (q Quantity) String() string {
	switch q.Unit {
	case Share:
		if q.Value > 0 && q.Value < 0.01 {
			return text.Compact(math.Round(10000*q.Value)/100) + "%"
		}
		return text.Percent(q.Value)
	case Seconds:
		return text.Duration(time.Duration(math.Round(q.Value * float64(time.Second))))
	case Lifetime:
		if q.Value == 0 {
			return "none"
		}
		return colon.Span(time.Duration(q.Value) * time.Second)
	case Bytes:
		return text.Bytes(int64(q.Value))
	default:
		return text.Number(int64(math.Round(q.Value)))
	}
}

// Parse reads a number of this unit as people type it: 100k, 20%, 100us, 30d, 3mb.
func (u Unit) Parse(s string) (float64, bool) {
	s = strings.ToLower(strings.ReplaceAll(s, " ", ""))
	switch u {
	case Share:
		percent, err := strconv.ParseFloat(strings.TrimSuffix(s, "%"), 64)
		return math.Round(percent*100) / 10000, err == nil && percent >= 0 && percent <= 100
	case Seconds:
		d, err := time.ParseDuration(s)
		return d.Seconds(), err == nil && d >= 0
	case Lifetime:
		d, ok := colon.Duration(s)
		return d.Seconds(), s == "none" || ok && d%time.Second == 0
	case Bytes:
		digits := strings.TrimRight(s, "kmgb")
		n, err := strconv.ParseFloat(digits, 64)
		size := map[string]float64{"": 1, "b": 1, "kb": 1 << 10, "mb": 1 << 20, "gb": 1 << 30}[s[len(digits):]]
		return n * size, err == nil && n >= 0 && size > 0
	default:
		n, ok := colon.Count(s)
		return float64(n), ok
	}
}
