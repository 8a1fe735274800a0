package view

import (
	"slices"
	"strings"

	"kvtutor/content/text"
	"kvtutor/engine/value"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

func (p pen) keysHeading(list scene.KeyList) canvas.Line {
	if list.Search != "" {
		return p.said(theme.Title, list.Found())
	}
	return canvas.Styled(theme.Title, p.words.T("unit.keys", "count", text.Number(list.Total)))
}

// keys draws the tree under a heading, if it has one. Where that does not fit, it
// closes prefixes, and then runs the keys on along the rows.
func (p pen) keys(c canvas.Canvas, list scene.KeyList, heading canvas.Line) int {
	const gutter = 2
	top := min(len(heading), 1)
	t := p.keyTree(list.Rows, c.Width(), len(list.Rows) > c.Height()-top)
	columns := max((c.Width()+gutter)/(t.width()+gutter), 1)
	rows := closed(list.Rows, (c.Height()-top)*columns)
	if rows == nil && list.Rows != nil || c.Height() == top {
		return p.keyLine(c, list, heading)
	}
	if top == 1 {
		rule(c, heading)
	}
	columns = ceilDiv(len(rows), c.Height()-top)
	height, pitch := ceilDiv(len(rows), columns), (c.Width()+gutter)/max(columns, 1)
	for i := range rows {
		t.draw(c.Sub(i/height*pitch, top+i%height, pitch-gutter, 1), rows, i)
	}
	return top + height
}

func notable(row scene.KeyRow) bool {
	return row.Shown || row.Key != nil && row.Key.Effect != scene.Untouched
}

// closed fits the tree into some rows by leaving out what lies under prefixes.
// It gives nil if even the roots do not fit.
func closed(rows []scene.KeyRow, room int) []scene.KeyRow {
	if len(rows) <= room {
		return rows
	}
	var roots [][]scene.KeyRow
	for _, row := range rows {
		if row.Depth == 0 {
			roots = append(roots, nil)
		}
		roots[len(roots)-1] = append(roots[len(roots)-1], row)
	}
	if room -= len(roots); room < 0 {
		return nil
	}
	kept := make([][]scene.KeyRow, len(roots))
	for i, root := range roots {
		for _, row := range root[1:] {
			if notable(row) && room > 0 {
				row.Depth, row.Label = 1, row.Key.Name[min(len(root[0].Label), len(row.Key.Name)):]
				kept[i], room = append(kept[i], row), room-1
			}
		}
	}
	var fitted []scene.KeyRow
	for i, root := range roots {
		if more := len(root) - 1 - len(kept[i]); more <= room {
			kept[i], room = root[1:], room-more
		}
		fitted = append(append(fitted, root[0]), kept[i]...)
	}
	return fitted
}

// keyTree is the widths of the tree's columns.
type keyTree struct {
	pen
	name, size, ttl int
	brief           bool // sizes go without their units
}

const typeWidth = 7

func (p pen) keyTree(rows []scene.KeyRow, width int, brief bool) keyTree {
	t := keyTree{pen: p, brief: brief || width < 50}
	for _, row := range rows {
		t.name = max(t.name, 2*row.Depth+canvas.Width(shown(row.Label, width))+1)
		if key := row.Key; key != nil {
			if t.size = max(t.size, canvas.Width(t.sizeOf(key))); key.TTL.IsSet() {
				t.ttl = 14
			}
		}
	}
	t.name = max(min(t.name+1, width-markWidth-typeWidth-t.size-t.ttl), min(t.name+1, 10))
	return t
}

func (t keyTree) width() int { return markWidth + t.name + max(typeWidth+t.size+t.ttl, 16) }

func (t keyTree) sizeOf(key *scene.Key) string {
	if t.brief || !key.Exists() {
		return briefSize(key)
	}
	return t.words.Say(key.Size())
}

// briefSize is a count of elements, or a string's size.
func briefSize(key *scene.Key) string {
	if key.Type == value.TypeString {
		return text.Bytes(int64(key.Len))
	}
	return text.Number(key.Len)
}

func keyStyle(row scene.KeyRow) theme.Style {
	style := styleOr(row.Key.Effect, theme.Key)
	if row.Shown && row.Key.Exists() {
		style |= theme.Underline
	}
	return style
}

func (p pen) keyCount(id string, row scene.KeyRow) string {
	if row.Estimated {
		id += "_about"
	}
	return p.count(id, row.Count)
}

func (t keyTree) draw(c canvas.Canvas, rows []scene.KeyRow, i int) {
	row := rows[i]
	x := c.Text(markWidth, 0, theme.Faint, guides(rows, i))
	after := markWidth + t.name
	switch key := row.Key; {
	case key != nil:
		c.Line(0, 0, mark(key.Effect))
		if c.Text(x, 0, keyStyle(row), shown(row.Label, after-x-1)); !key.Exists() {
			return
		}
		c.Text(after, 0, theme.Muted, canvas.Pad(key.Type.String(), typeWidth))
		if x = c.Text(after+typeWidth, 0, theme.Plain, canvas.Pad(t.sizeOf(key), t.size)); key.TTL.IsSet() {
			c.Line(x+2, 0, t.pen.ttl(key.TTL, 4))
		}
	case row.Label == "":
		c.Text(x, 0, theme.Muted, t.keyCount("more", row))
	default:
		c.Text(x, 0, theme.Key|theme.Bold, canvas.Clip(row.Label, after-x-2)+"*")
		c.Text(after, 0, theme.Muted, t.keyCount("keys", row))
	}
}

// guides draws the tree's lines before a row.
func guides(rows []scene.KeyRow, i int) string {
	var out strings.Builder
	for depth := 1; depth <= rows[i].Depth; depth++ {
		next := slices.IndexFunc(rows[i+1:], func(row scene.KeyRow) bool { return row.Depth <= depth })
		goesOn, own := next >= 0 && rows[i+1+next].Depth == depth, depth == rows[i].Depth
		switch {
		case own && goesOn:
			out.WriteString("├ ")
		case own:
			out.WriteString("└ ")
		case goesOn:
			out.WriteString("│ ")
		default:
			out.WriteString("  ")
		}
	}
	return out.String()
}

// keyLine runs the roots on after the heading. If they do not all fit, those that were just used come first.
func (p pen) keyLine(c canvas.Canvas, list scene.KeyList, heading canvas.Line) int {
	const gap = 3
	var rows []scene.KeyRow
	x, y := 0, 0
	if heading != nil {
		x = c.Line(0, 0, heading) + gap
	}
	few, room := list.Total <= 4*c.Height() || list.Search != "", c.Width()*c.Height()-x+gap
	for _, row := range list.Rows {
		if notable(row) || few && row.Key != nil || !few && row.Depth == 0 {
			if rows = append(rows, row); room >= 0 {
				room -= p.chip(row).Width() + gap
			}
		}
	}
	if room < 0 {
		rest := slices.DeleteFunc(slices.Clone(rows), notable)
		rows = append(slices.DeleteFunc(rows, func(row scene.KeyRow) bool { return !notable(row) }), rest...)
	}
	for i, row := range rows {
		chip, tail := p.chip(row), 0
		if i < len(rows)-1 && y == c.Height()-1 {
			tail = 2
		}
		if x+chip.Width()+tail > c.Width() && i > 0 {
			if y == c.Height()-1 {
				c.Text(x-gap+1, y, theme.Muted, theme.Ellipsis)
				break
			}
			x, y = 0, y+1
		}
		x = c.Line(x, y, chip) + gap
	}
	return y + 1
}

func (p pen) chip(row scene.KeyRow) canvas.Line {
	const name = 20
	key := row.Key
	switch {
	case key == nil && row.Label == "":
		return canvas.Styled(theme.Muted, p.keyCount("more", row))
	case key == nil:
		return canvas.Styled(theme.Key|theme.Bold, canvas.Clip(row.Label, name)+"*").Add(theme.Muted, " "+p.keyCount("keys", row))
	}
	chip := canvas.Styled(keyStyle(row), shown(key.Name, name))
	if key.Effect != scene.Untouched {
		chip = mark(key.Effect).Add(theme.Plain, " ").Then(chip)
	}
	if key.Exists() {
		chip = chip.Add(theme.Muted, " "+key.Type.String()+" "+briefSize(key))
	}
	if key.TTL.IsSet() {
		chip = chip.Add(theme.Plain, " ").Then(p.ttl(key.TTL, 0))
	}
	return chip
}

// keyBrowser draws the whole tree, scrolled to keep the chosen row in view.
func (p pen) keyBrowser(c canvas.Canvas, list scene.KeyList, chosen int) {
	rows := list.Rows
	chosen = min(max(chosen, 0), len(rows)-1)
	first := max(min(chosen-c.Height()/2, len(rows)-c.Height()), 0)
	t := p.keyTree(rows, c.Width()-2, false)
	for i := first; i < min(first+c.Height(), len(rows)); i++ {
		line := c.Sub(0, i-first, c.Width()-2, 1)
		if t.draw(line, rows, i); i == chosen {
			line.Restyle(theme.Selected)
		}
	}
	c.Scrollbar(c.Width()-1, 0, c.Height(), first, len(rows))
}
