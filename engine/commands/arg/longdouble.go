package arg

import (
	"math"
	"math/big"
	"strings"

	"kvtutor/engine/resp"
)

// Redis adds floats in x86's 80-bit long double, which is why 0.1 + 0.2 is 0.3.
const (
	longPrecision = 64
	longMaxExp    = 16384
	longMinExp    = -16445
	longMaxText   = 5 << 10
	longDecimals  = 17
)

// ErrNotFinite is the error for a sum that cannot be stored.
const ErrNotFinite = resp.Error("ERR increment would produce NaN or Infinity")

// LongDouble is a number in the precision of INCRBYFLOAT. The zero value is 0.
type LongDouble struct{ f *big.Float }

// Long reads a long double. Infinity is valid, and NaN is not.
func Long(s string) (LongDouble, error) {
	if len(s) >= longMaxText {
		return LongDouble{}, ErrNotFloat
	}
	f, inRange, ok := ParseDouble(s)
	switch {
	case !ok:
		return LongDouble{}, ErrNotFloat
	case inRange && (f == 0 || math.IsInf(f, 0)):
		return LongDouble{big.NewFloat(f)}, nil
	}
	s, hex := goNotation(s)
	base := 10
	if hex {
		base = 0
	}
	// Parsing finer and then rounding makes up for ParseFloat's own rounding.
	fine, _, err := big.ParseFloat(s, base, 4*longPrecision, big.ToNearestEven)
	if err != nil || fine.IsInf() || fine.Sign() == 0 || fine.MantExp(nil) > longMaxExp || fine.MantExp(nil) < longMinExp {
		return LongDouble{}, ErrNotFloat
	}
	return LongDouble{fine.SetPrec(longPrecision)}, nil
}

func (x LongDouble) big() *big.Float {
	if x.f == nil {
		return new(big.Float)
	}
	return x.f
}

// LargestLong is the largest finite long double.
func LargestLong() LongDouble {
	mantissa := new(big.Float).SetUint64(math.MaxUint64)
	return LongDouble{mantissa.SetMantExp(mantissa, longMaxExp-longPrecision)}
}

// Neg is -x.
func (x LongDouble) Neg() LongDouble { return LongDouble{new(big.Float).Neg(x.big())} }

// IsInf reports whether x is infinite.
func (x LongDouble) IsInf() bool { return x.big().IsInf() }

// Cmp compares two numbers as cmp.Compare does.
func (x LongDouble) Cmp(y LongDouble) int { return x.big().Cmp(y.big()) }

// Add is x + y, unless that is not finite.
func (x LongDouble) Add(y LongDouble) (LongDouble, error) {
	if x.IsInf() || y.IsInf() {
		return x, ErrNotFinite
	}
	sum := new(big.Float).SetPrec(longPrecision).Add(x.big(), y.big())
	if sum.MantExp(nil) > longMaxExp {
		return x, ErrNotFinite
	}
	return LongDouble{sum}, nil
}

// String is how Redis stores the number: 17 decimals, less the zeros at the end.
func (x LongDouble) String() string {
	s := strings.TrimSuffix(strings.TrimRight(x.big().Text('f', longDecimals), "0"), ".")
	if s == "-0" {
		return "0"
	}
	return s
}

// Timeout reads a blocking command's timeout in seconds, and returns the
// deadline in Unix milliseconds, or 0 for none.
func Timeout(s string, now int64) (int64, error) {
	seconds, err := Long(s)
	if err != nil {
		return 0, resp.Error("ERR timeout is not a float or out of range")
	}
	exact := new(big.Float).SetPrec(longPrecision).Mul(seconds.big(), big.NewFloat(1000))
	if exact.Cmp(new(big.Float).SetInt64(math.MaxInt64)) > 0 {
		return 0, errTimeoutRange
	}
	millis, accuracy := exact.Int64()
	if accuracy == big.Below {
		millis++
	}
	return deadlineAfter(millis, now)
}

// TimeoutMillis is Timeout for a whole number of milliseconds.
func TimeoutMillis(s string, now int64) (int64, error) {
	millis, err := Int(s)
	if err != nil {
		return 0, resp.Error("ERR timeout is not an integer or out of range")
	}
	return deadlineAfter(millis, now)
}

const errTimeoutRange = resp.Error("ERR timeout is out of range")

func deadlineAfter(millis, now int64) (int64, error) {
	switch {
	case millis < 0:
		return 0, resp.Error("ERR timeout is negative")
	case millis == 0:
		return 0, nil
	case millis > math.MaxInt64-now:
		return 0, errTimeoutRange
	}
	return now + millis, nil
}
