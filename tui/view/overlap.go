package view

import (
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// overlap draws a column for each member and a bar for each set, so that the
// bars lie over each other where the sets do.
func (p pen) overlap(c canvas.Canvas, o scene.Overlap) int {
	const name = 10
	margin := max(widest(o.Sets, 16, func(k *scene.Key) string { return shown(k.Name, 16) }), canvas.Width(o.Command)+2) + 2
	figures := 0
	sizes := make([]string, len(o.Sets)+1)
	for i := range sizes {
		n := o.Result
		if i < len(o.Sets) {
			n = o.Sets[i].Len
		}
		sizes[i] = p.count("members", n)
		figures = max(figures, canvas.Width(sizes[i])+3)
	}
	pitch := func(m scene.Shared) int { return canvas.Width(shown(m.Text, name)) + 2 }
	members := sample(o.Members, c.Width()-margin-figures, pitch)
	sets, hidden := len(o.Sets), 0
	// With no row to spare, the result is marked among the members' names.
	tight := sets > c.Height()-2
	if sets > c.Height()-1 {
		sets, hidden = max(c.Height()-2, 0), 1
		c.Text(0, 1+sets, theme.Muted, p.count("more", len(o.Sets)-sets))
	}
	end := margin
	for _, m := range members {
		style := theme.Muted
		if m.InResult {
			if style = theme.Read; tight {
				c.Text(end-1, 0, style, theme.Diamond)
			}
		}
		end = c.Text(end, 0, style, shown(m.Text, name)) + 2
	}
	if o.Partial || len(members) < len(o.Members) {
		c.Text(end-1, 0, theme.Muted, theme.Ellipsis)
	}
	band := func(y int, label, size string, style theme.Style, glyph string, holds func(scene.Shared) bool) {
		c.Text(0, y, style, label)
		x := margin
		for i, m := range members {
			switch {
			case !holds(m):
				c.Text(x, y, theme.Faint, "·")
			case i+1 < len(members) && holds(members[i+1]):
				c.HLine(x+1, y, pitch(m)-1, style, theme.Heavy)
				fallthrough
			default:
				c.Text(x, y, style, glyph)
			}
			x += pitch(m)
		}
		c.Text(end+1, y, theme.Muted, size)
	}
	for i, set := range o.Sets[:sets] {
		style, _ := theme.Series(i + 1)
		band(1+i, shown(set.Name, 16), sizes[i], style, theme.Dot, func(m scene.Shared) bool { return m.In&(1<<i) != 0 })
	}
	if tight {
		c.Text(0, 0, theme.Read, theme.Diamond+" "+o.Command)
		c.Text(end+1, 0, theme.Muted, sizes[len(o.Sets)])
		return sets + hidden + 1
	}
	band(1+sets+hidden, o.Command, sizes[len(o.Sets)], theme.Read, theme.Diamond, func(m scene.Shared) bool { return m.InResult })
	return sets + hidden + 2
}

// sample keeps the members that fit: the result's in up to half of the room,
// and then some from each kind of overlap in turn.
func sample(members []scene.Shared, room int, pitch func(scene.Shared) int) (kept []scene.Shared) {
	keep := make([]bool, len(members))
	half := room / 2
	for i, m := range members {
		if m.InResult && room-pitch(m) >= half {
			keep[i], room = true, room-pitch(m)
		}
	}
	for round := range members {
		taken := map[uint]int{}
		for i, m := range members {
			if taken[m.In]++; taken[m.In] == round+1 && !keep[i] && pitch(m) <= room {
				keep[i], room = true, room-pitch(m)
			}
		}
	}
	for i, m := range members {
		if keep[i] {
			kept = append(kept, m)
		}
	}
	return kept
}
