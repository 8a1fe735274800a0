package arg

import (
	"math"

	"kvtutor/engine/core"
)

// InvalidExpiry is the error for a time that cannot be a deadline.
func InvalidExpiry(c *core.Call) error {
	return core.Errorf("ERR invalid expire time in '%s' command", c.Command.Name)
}

// Deadline turns an amount of seconds or milliseconds, from now or from 1970,
// into Unix milliseconds, unless that overflows.
func Deadline(c *core.Call, amount int64, seconds, relative bool) (int64, error) {
	if seconds {
		if amount > math.MaxInt64/1000 || amount < math.MinInt64/1000 {
			return 0, InvalidExpiry(c)
		}
		amount *= 1000
	}
	if !relative {
		return amount, nil
	}
	if amount > math.MaxInt64-c.Now() {
		return 0, InvalidExpiry(c)
	}
	return amount + c.Now(), nil
}

// Database reads the number of a database.
func Database(s string) (int, error) {
	n, err := IntIn(s, math.MinInt32, math.MaxInt32, nil)
	if err == nil && (n < 0 || n >= core.Databases) {
		err = ErrNoDatabase
	}
	return int(n), err
}
