package view

import (
	"slices"
	"strconv"
	"strings"

	"kvtutor/content/text"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

const tooFar = "×"

// lanes is a skiplist laid out in columns: the head, then nodes and folds.
type lanes struct {
	scene.Skiplist
	slots []slot[scene.Tower]
	x     []int // of each slot's glyph, and then of the end
	head  int   // the last column of the head's label
	tight bool  // links are short, and folds go uncounted
}

// skiplist draws every level and the search across them. A search that is too
// long for that is drawn as a staircase, above a close-up if there is room.
func (p pen) skiplist(c canvas.Canvas, list scene.Skiplist) int {
	l := p.lanes(c.Width(), list, false)
	if tight := p.lanes(c.Width(), list, true); !l.whole() && tight.whole() || !l.showsPath() && tight.showsPath() {
		l = tight
	}
	if len(list.Path) == 0 || list.Levels < c.Height() && l.showsPath() {
		return p.drawLanes(c, l)
	}
	const closeUp = 4
	y := p.staircase(c, list)
	if c.Height()-y <= closeUp {
		return y
	}
	return y + 1 + p.drawLanes(c.Sub(0, y+1, c.Width(), min(c.Height()-y-1, closeUp+1)), l)
}

func towerLabel(c *scene.Cell[scene.Tower]) (member, score string) {
	return shown(c.Text, 10), canvas.Truncate(c.Detail.Score, 10)
}

func (p pen) lanes(width int, list scene.Skiplist, tight bool) lanes {
	least, margin, end := 7, 3, len("nil")
	if tight {
		least, margin, end = 6, 2, -1
	}
	l := lanes{Skiplist: list, tight: tight, head: 3 + len(strconv.Itoa(list.Levels)) + canvas.Width(p.say("head"))}
	cost := func(c *scene.Cell[scene.Tower]) int {
		member, score := towerLabel(c)
		return max(canvas.Width(member)+margin, canvas.Width(score)+2, least)
	}
	foldCost := func(hidden int) int {
		if tight {
			return 2
		}
		return foldedWidth(hidden) + 3
	}
	x := l.head + least - 1
	l.slots = folding[scene.Tower]{
		row: &l.Row, room: width - x - end, cost: cost, foldCost: foldCost, least: least,
		wanted: func(c *scene.Cell[scene.Tower]) bool {
			return slices.ContainsFunc(list.Path, func(h scene.Hop) bool { return h.To == c.At })
		},
	}.slots()
	for _, s := range l.slots {
		if l.x = append(l.x, x); s.cell == nil {
			x += foldCost(s.hidden)
		} else {
			x += cost(s.cell)
		}
	}
	l.x = append(l.x, x)
	return l
}

// column finds the slot that a rank is drawn or folded in.
func (l *lanes) column(rank int) (x int, drawn bool) {
	for i, s := range l.slots {
		if s.cell != nil && s.cell.At == rank && !s.cell.Gone || s.cell == nil && s.from <= rank && rank < s.from+s.hidden {
			return l.x[i], s.cell != nil
		}
	}
	if rank < 0 {
		return l.head - 1, true
	}
	return l.x[len(l.slots)], false
}

func (l *lanes) whole() bool {
	return !slices.ContainsFunc(l.slots, func(s slot[scene.Tower]) bool { return s.cell == nil })
}

func (l *lanes) showsPath() bool {
	return !slices.ContainsFunc(l.Path, func(h scene.Hop) bool { _, drawn := l.column(h.To); return !drawn && !h.TooFar })
}

// link draws an arrow between two glyphs, with its span if that is known and fits.
func link(c canvas.Canvas, from, to int, style theme.Style, glyph string, span int) {
	c.HLine(from+2, 0, to-from-4, style, glyph)
	c.Text(to-2, 0, style, theme.HeadRight)
	if label := text.Number(span); span > 0 && len(label) < to-from-4 {
		if style == theme.Faint {
			style = theme.Muted
		}
		c.Text((from+to-len(label)+1)/2, 0, style, label)
	}
}

func (p pen) drawLanes(c canvas.Canvas, l lanes) int {
	labels := 2
	if c.Height() < l.Levels+2 && c.Height() < 5 || c.Height() == l.Levels+1 {
		labels = min(c.Height()-1, 1)
	}
	levels := min(l.Levels, c.Height()-labels)
	for level := range levels {
		p.lane(rowOf(c, levels-1-level), &l, level)
	}
	if levels < l.Levels {
		c.Text(canvas.Width(p.say("level", "level", levels)), 0, theme.Muted, theme.Up)
	}
	for i, s := range l.slots {
		if s.cell == nil {
			label := folded(s.hidden)
			if l.tight {
				label = theme.Ellipsis
			}
			c.Text(l.x[i]-1, levels, theme.Muted, label)
			continue
		}
		member, score := towerLabel(s.cell)
		style := styleOf(s.cell.Effect)
		if s.focus && p.cursor {
			style = theme.Selected
		}
		if s.cell.Effect >= scene.Read {
			c.Line(l.x[i]-1, levels, mark(s.cell.Effect))
		}
		c.Text(l.x[i], levels, style, member)
		c.Text(l.x[i], levels+1, theme.Number, score)
	}
	c.Text(0, levels, theme.Muted, p.say("member"))
	c.Text(0, levels+1, theme.Muted, p.say("score"))
	if len(l.Path) == 0 || c.Height() < levels+4 {
		return levels + labels
	}
	c.Line(0, levels+2, canvas.Styled(theme.Path, theme.Heavy+theme.Heavy+theme.HeadRight+" ").Add(theme.Muted, p.say("path")+"   ").
		Add(theme.Warn, tooFar+" ").Add(theme.Muted, p.say("too_far")+"   "+p.say("spans")))
	return levels + 3
}

// onPath reports whether the search stood on a node at a level.
func (l *lanes) onPath(rank, level int) bool {
	at, top := -1, l.Levels-1
	for _, h := range l.Path {
		if h.TooFar {
			continue
		}
		if at == rank {
			return h.Level <= level && level <= top
		}
		at, top = h.To, h.Level
	}
	return at == rank && l.bottom() <= level && level <= top
}

// bottom is the lowest level that the search has reached.
func (l *lanes) bottom() int {
	if len(l.Path) == 0 {
		return l.Levels
	}
	return l.Level
}

func (p pen) lane(c canvas.Canvas, l *lanes, level int) {
	style := theme.Muted
	if l.onPath(-1, level) {
		style = theme.Path
	}
	c.Text(0, 0, theme.Muted, p.say("level", "level", level+1))
	c.Sub(0, 0, l.head, 1).Right(0, canvas.Styled(style, p.say("head")))
	from, rank, direct := l.head-1, -1, true
	var folds []int
	for i, s := range l.slots {
		switch {
		case s.cell == nil:
			direct, folds = false, append(folds, i)
		case s.cell.Detail.Height > level && !s.cell.Gone:
			span := 0
			if direct && level > 0 {
				span = s.cell.At - rank
			}
			link(c, from, l.x[i], theme.Faint, theme.Horizontal, span)
			from, rank, direct = l.x[i], s.cell.At, true
		}
	}
	end := l.x[len(l.slots)]
	link(c, from, end, theme.Faint, theme.Horizontal, 0)
	if end+len("nil") <= c.Width() {
		c.Text(end, 0, theme.Faint, "nil")
	}
	for _, i := range folds {
		c.HLine(l.x[i]-2, 0, l.x[i+1]-l.x[i]-1, theme.Faint, theme.Dashed)
	}
	for _, h := range l.Path {
		start, leaves := l.column(h.From)
		switch to, arrives := l.column(h.To); {
		case h.Level != level || h.TooFar || to <= start:
		case leaves && arrives:
			link(c, start, to, theme.Path, theme.Heavy, h.To-h.From)
		case arrives:
			link(c, start-2, to, theme.Path, theme.Heavy, 0)
		default:
			c.HLine(start+2, 0, to-start-2, theme.Path, theme.Heavy)
		}
	}
	for i, s := range l.slots {
		if s.cell != nil && s.cell.Detail.Height > level {
			style, glyph := l.glyph(s.cell, level)
			c.Line(l.x[i]-1, 0, canvas.Styled(theme.Plain, " ").Add(style, glyph).Add(theme.Plain, " "))
		}
	}
}

func (l *lanes) glyph(node *scene.Cell[scene.Tower], level int) (theme.Style, string) {
	switch {
	case node.Gone:
		return theme.Bad, "◌"
	case node.Effect > scene.Read || node.Effect == scene.Read && (level == 0 || l.onPath(node.At, level)):
		return styleOf(node.Effect), theme.Diamond
	case l.onPath(node.At, level):
		return theme.Path, theme.Dot
	case slices.ContainsFunc(l.Path, func(h scene.Hop) bool { return h.TooFar && h.To == node.At && h.Level == level }):
		return theme.Warn, tooFar
	default:
		return theme.Muted, theme.Ring
	}
}

// staircase draws only the search: a row for each level, or for each few if rows
// are scarce, with the places that its links skip.
func (p pen) staircase(c canvas.Canvas, list scene.Skiplist) int {
	l := lanes{Skiplist: list}
	rows, hops, sum := min(list.Levels, c.Height()), 0, 0
	for _, h := range list.Path {
		if !h.TooFar {
			hops++
		}
	}
	const margin = 7
	figures := len(text.Number(list.Len)) + 2
	reached, hops := 14, max(hops, 2*list.Levels)
	x := c.Text(margin, 0, theme.Path, p.say("head")) - 1
	room := c.Width() - x - figures - 3
	if room-reached < 2*hops {
		reached = 0
	}
	pitch := min(max((room-reached)/hops, 1), 8)
	for y := range rows {
		high, low := list.Levels-1-y*list.Levels/rows, list.Levels-(y+1)*list.Levels/rows
		label := p.say("level", "level", high+1)
		if low < high {
			label = p.say("levels", "high", high+1, "low", low+1)
		}
		if high < l.bottom() && !list.Searching {
			return y
		}
		if c.Text(0, y, theme.Muted, label); high < l.bottom() {
			continue
		}
		row, skipped, last := c.Sub(0, y, c.Width()-figures-reached, 1), 0, scene.Hop{}
		if y > 0 {
			row.Text(x, 0, theme.Path, theme.HeavyTall)
		}
		for _, h := range list.Path {
			if h.Level < low || h.Level > high {
				continue
			}
			if last = h; h.TooFar {
				continue
			}
			if skipped == 0 && y > 0 {
				row.Text(x, 0, theme.Path, "┗")
			}
			x, skipped = row.Text(x+1, 0, theme.Path, strings.Repeat(theme.Heavy, pitch-1)+theme.Dot)-1, skipped+h.To-h.From
		}
		if last.TooFar {
			row.Line(x+1, 0, canvas.Styled(theme.Faint, theme.Dashed).Add(theme.Warn, tooFar))
		}
		if sum += skipped; skipped > 0 {
			c.Sub(0, y, c.Width()-reached, 1).Right(0, canvas.Styled(theme.Path, "+"+text.Number(skipped)))
			if i := slices.IndexFunc(list.Cells, func(c scene.Cell[scene.Tower]) bool { return c.At == sum-1 && !c.Gone }); i >= 0 && reached > 0 {
				c.Line(c.Width()-reached+1, y, canvas.Styled(theme.Faint, theme.Right+" ").Add(styleOf(list.Cells[i].Effect), shown(list.Cells[i].Text, reached-3)))
			}
		}
	}
	return rows
}
