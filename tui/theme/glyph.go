package theme

// The glyphs, each one cell wide. Draw with these whatever the terminal: in
// ASCII mode the canvas puts each one's Twin in its place.
const (
	Pass     = "✓"
	Fail     = "✗"
	Pending  = "○"
	Note     = "!"
	Pointer  = "▸"
	Bullet   = "•"
	Ellipsis = "…"
	Between  = " · " // three cells, between the facts on one line

	MarkRead    = "▸"
	MarkAdded   = "+"
	MarkChanged = "~"
	MarkRemoved = "-"

	Dot      = "●"
	Ring     = "○"
	Diamond  = "◆"
	Square   = "■"
	Triangle = "▲"

	Left       = "←"
	Right      = "→"
	Up         = "↑"
	Down       = "↓"
	HeadLeft   = "◀"
	HeadRight  = "▶"
	Horizontal = "─"
	Vertical   = "│"
	Heavy      = "━"
	HeavyTall  = "┃"
	Dashed     = "┄"

	Block    = "█"
	Shade    = "░"
	GaugeOn  = "▰"
	GaugeOff = "▱"
)

// twins pairs the characters at the same place in its two strings. It also
// covers the punctuation of running text whose width terminals disagree on.
var twins = [...][2]string{
	{"✓✗○●◆◇■□▲△▼▽▸▹▾◂•·∙◉◌", "vxo*@o#.^^vv>>v<*-.@."},
	{"←→↑↓↔↕◀▶↳↵⇒", "<>^v=|<>><>"},
	{"─│━┃┄┆╌┈┊═║╴╶", "-|=#.:..:=|--"},
	{"╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╱╲", "++++++++++++++++++++++/\\"},
	{"█▓▒░▰▱▀▐", "##:.#.\"#"},
	{"▏▎▍▌▋▊▉", "|||||##"},
	{"▁▂▃▄▅▆▇", "_.-:=+*"},
	{"…–—−×÷≈≤≥±µ²³°∩∪∞‘’“”", "~---x/~<>~u23onU8''\"\""},
}

// Twin returns the ASCII character that stands in for a glyph, or r itself.
func Twin(r rune) rune {
	if r>>8 == 0x28 {
		return brailleTwin(r)
	}
	for _, pair := range twins {
		at := 0
		for _, glyph := range pair[0] {
			if glyph == r {
				return rune(pair[1][at])
			}
			at++
		}
	}
	return r
}

// brailleTwin keeps how high in the cell a chart's dots are.
func brailleTwin(r rune) rune {
	switch top, middle, bottom := r&0x09 != 0, r&0x36 != 0, r&0xc0 != 0; {
	case top && bottom:
		return ':'
	case top:
		return '\''
	case middle:
		return '-'
	default:
		return '.'
	}
}
