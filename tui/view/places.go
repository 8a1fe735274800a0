package view

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"kvtutor/engine/ds/geohash"
	"kvtutor/lessons/scene"
	"kvtutor/tui/canvas"
	"kvtutor/tui/theme"
)

// places draws points on a map that spans them, with its edges' degrees around it.
func (p pen) places(c canvas.Canvas, m scene.Map) int {
	type place = scene.Cell[geohash.Point]
	cells := nearFocus(&m.Row)
	if len(cells) == 0 {
		return 0
	}
	low, high := cells[0].Detail, cells[0].Detail
	span := func(point geohash.Point) {
		low.Lon, low.Lat = min(low.Lon, point.Lon), min(low.Lat, point.Lat)
		high.Lon, high.Lat = max(high.Lon, point.Lon), max(high.Lat, point.Lat)
	}
	for _, cell := range cells {
		span(cell.Detail)
	}
	if m.Search != nil {
		span(m.Search.Centre)
	}
	decimals := min(max(2-int(math.Floor(math.Log10(max(high.Lon-low.Lon, high.Lat-low.Lat, 0.01)))), 1), 4)
	degrees := func(id string, f float64) string {
		if f < 0 {
			id = map[string]string{"north": "south", "east": "west"}[id]
		}
		return p.say(id, "degrees", strconv.FormatFloat(math.Abs(f), 'f', decimals, 64))
	}
	north, south := degrees("north", high.Lat), degrees("north", low.Lat)
	margin, rows := max(canvas.Width(north), canvas.Width(south))+1, min(max(c.Height()-1, 1), 12)
	if high.Lat == low.Lat {
		rows = 1
	}
	c.Text(0, rows-1, theme.Muted, south)
	c.Text(0, 0, theme.Muted, canvas.Pad(north, margin))
	c.VLine(margin, 0, rows, theme.Faint, theme.Vertical)
	c.Text(margin, rows, theme.Faint, "╰")
	c.HLine(margin+1, rows, c.Width()-margin-1, theme.Faint, theme.Horizontal)
	ground := c.Sub(margin+2, 0, c.Width()-margin-2, rows)
	width := max(ground.Width()-min(nameWidth(&m.Row, 14), ground.Width()/4)-3, 1)
	if high.Lat > low.Lat { // stretch the true shape no more than the names need
		shape := (high.Lon - low.Lon) * math.Cos((high.Lat+low.Lat)*math.Pi/360) / (high.Lat - low.Lat)
		width = min(width, max(int(min(2*shape*float64(rows), 1e4)), 56))
	}
	if c.Text(margin+1, rows, theme.Muted, " "+degrees("east", low.Lon)+" "); high.Lon > low.Lon {
		c.Sub(0, 0, min(margin+width+7, c.Width()), rows+1).Right(rows, canvas.Styled(theme.Muted, " "+degrees("east", high.Lon)+" "))
	}
	var legend canvas.Line
	if hidden := m.Len - len(cells); hidden > 0 {
		legend = canvas.Styled(theme.Muted, " "+p.count("more", hidden)+" ")
	}
	corner := canvas.Width(degrees("east", high.Lon)) + 3
	between := c.Sub(margin+corner, rows, max(min(width+7, c.Width()-margin)-2*corner, legend.Width()), 1)
	if both := legend.Add(theme.Accent, " "+p.say("search_legend")+" "); m.Search != nil && both.Width() <= between.Width() {
		legend = both
	}
	between.Center(0, legend)
	along := func(f, from, to float64, cells int) int {
		if from == to {
			return 0
		}
		return int(math.Round((f - from) / (to - from) * float64(cells-1)))
	}
	at := func(point geohash.Point) (x, y int) {
		return along(point.Lon, low.Lon, high.Lon, width), along(point.Lat, high.Lat, low.Lat, rows)
	}
	if m.Search != nil && high.Lat > low.Lat && high.Lon > low.Lon {
		for _, point := range m.Search.Outline {
			x, y := at(point)
			ground.Text(x, y, theme.Accent, "·")
		}
	}
	slices.SortStableFunc(cells, func(a, b place) int { return cmp.Compare(b.Effect, a.Effect) })
	taken := map[[2]int]bool{}
	for _, cell := range slices.Backward(cells) {
		x, y := at(cell.Detail)
		taken[[2]int{x, y}] = true
		ground.Text(x, y, styleOr(cell.Effect, theme.Muted), [2]string{theme.Ring, theme.Dot}[min(cell.Effect, 1)])
	}
	if m.Search != nil {
		x, y := at(m.Search.Centre)
		taken[[2]int{x, y}] = true
		ground.Text(x, y, theme.Accent|theme.Bold, "+")
	}
	for _, cell := range cells {
		x, y := at(cell.Detail)
		name := marked(cell.Effect, cell.Text, 14)
		if cell.Effect == scene.Read { // the filled dot says so
			name = name[len(name)-1:]
		}
		label(ground, taken, x, y, name)
	}
	return rows + 1
}

// nearFocus is the cells that were touched, and the unbroken run around the focus.
func nearFocus[T any](row *scene.Row[T]) (cells []scene.Cell[T]) {
	from, to := row.FocusCell(), row.FocusCell()
	for from > 0 && row.Cells[from-1].End() == row.Cells[from].At {
		from--
	}
	for to+1 < len(row.Cells) && row.Cells[to].End() == row.Cells[to+1].At {
		to++
	}
	for i, cell := range row.Cells {
		if from <= i && i <= to || cell.Effect != scene.Untouched {
			cells = append(cells, cell)
		}
	}
	return cells
}

// label writes a name in the first free place beside its point, if there is one.
func label(c canvas.Canvas, taken map[[2]int]bool, x, y int, name canvas.Line) {
	width := name.Width()
	for _, spot := range [...][2]int{{x + 2, y}, {x, y + 1}, {x, y - 1}, {x - width - 1, y}} {
		free := spot[0] >= 0 && spot[0]+width <= c.Width() && spot[1] >= 0 && spot[1] < c.Height()
		for i := -1; free && i <= width; i++ {
			free = !taken[[2]int{spot[0] + i, spot[1]}]
		}
		if free {
			for i := range width {
				taken[[2]int{spot[0] + i, spot[1]}] = true
			}
			c.Line(spot[0]-1, spot[1], canvas.Styled(theme.Plain, " ").Then(name).Add(theme.Plain, " ")) // clear of a search's edge
			return
		}
	}
}
