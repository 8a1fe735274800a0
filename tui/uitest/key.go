package uitest

// Key is the bytes that a terminal sends for a key.
type Key string

// The keys, as xterm sends them.
const (
	Enter    Key = "\r"
	Tab      Key = "\t"
	ShiftTab Key = "\x1b[Z"
	Esc      Key = "\x1b"
	Space    Key = " "
	Up       Key = "\x1b[A"
	Down     Key = "\x1b[B"
	Right    Key = "\x1b[C"
	Left     Key = "\x1b[D"
	PgUp     Key = "\x1b[5~"
	PgDn     Key = "\x1b[6~"
	F1       Key = "\x1bOP"
	F2       Key = "\x1bOQ"
	F3       Key = "\x1bOR"
	F4       Key = "\x1bOS"
	F5       Key = "\x1b[15~"
	F6       Key = "\x1b[17~"
	F7       Key = "\x1b[18~"
	F8       Key = "\x1b[19~"
	F9       Key = "\x1b[20~"
)

// Ctrl is a letter pressed with Ctrl.
func Ctrl(letter rune) Key { return Key(letter & 0x1f) }
