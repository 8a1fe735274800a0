package tui

import "image"

// paneID names a part of the screen that has a border.
type paneID int

const (
	noPane paneID = iota
	taskPane
	dataPane
	consolePane
	costPane
	pagePane // help, the menu or the key list
	paneCount
)

// paneNames are the words that colon lines use.
var paneNames = [...]string{taskPane: "task", dataPane: "data", consolePane: "console", costPane: "cost"}

const (
	minWidth, minHeight = 80, 24
	sideBySideWidth     = 100

	// The fewest rows inside each pane.
	minTask, minData, minConsole = 2, 5, 4
)

// layout is where each pane lies, border included. A pane that is not shown is empty.
type layout struct {
	boxes [paneCount]image.Rectangle
	// joined is true when neighbours share a border, and the bottom row is the last one.
	joined bool
}

// inside is the part of a box that its content takes.
func inside(box image.Rectangle) image.Rectangle {
	return image.Rect(box.Min.X+2, box.Min.Y+1, box.Max.X-2, box.Max.Y-1)
}

// taskRoom is the most that the inside of the task pane can take among the others.
func taskRoom(size Size) Size {
	if size.Width < sideBySideWidth {
		return Size{size.Width - 4, size.Height - 5 - minData - minConsole}
	}
	return Size{leftWidth(size) - 4, size.Height - 6 - (minConsole + 1)}
}

// taskShare is the rows that the task can take before the other panes feel it.
func taskShare(size Size) int { return taskRoom(size).Height - 3 }

func leftWidth(size Size) int { return min(size.Width*46/100, 84) }

// arrange places the four panes, giving the task the rows that it needs if it can.
// Where there is room, a task that may grow gets rows in advance, so that the panes hold still.
func arrange(size Size, taskRows int, mayGrow bool) layout {
	taskRows = min(max(taskRows, minTask), taskRoom(size).Height)
	if size.Width < sideBySideWidth {
		return stack(size, taskRows)
	}
	var l layout
	left, bottom := leftWidth(size), size.Height-1
	costTop := bottom - min(size.Height*2/5, 20)
	consoleTop := taskRows + 3
	if mayGrow {
		consoleTop = max(consoleTop, costTop)
	}
	l.boxes[taskPane] = image.Rect(0, 1, left, consoleTop)
	l.boxes[consolePane] = image.Rect(0, consoleTop, left, bottom)
	l.boxes[dataPane] = image.Rect(left, 1, size.Width, costTop)
	l.boxes[costPane] = image.Rect(left, costTop, size.Width, bottom)
	return l
}

// stack puts the task over the data, and those over the console and the cost.
func stack(size Size, taskRows int) layout {
	l := layout{joined: true}
	spare := taskRoom(size).Height - taskRows
	dataTop := 2 + taskRows
	consoleTop := dataTop + 1 + minData + (spare+1)/2
	middle := size.Width * 58 / 100
	l.boxes[taskPane] = image.Rect(0, 1, size.Width, dataTop+1)
	l.boxes[dataPane] = image.Rect(0, dataTop, size.Width, consoleTop+1)
	l.boxes[consolePane] = image.Rect(0, consoleTop, middle+1, size.Height)
	l.boxes[costPane] = image.Rect(middle, consoleTop, size.Width, size.Height)
	return l
}

// favourData gives the data pane the rows that the panes below it can spare.
func (l *layout) favourData() {
	const costRows = 10
	cost := &l.boxes[costPane]
	spare := inside(*cost).Dy() - costRows
	if l.joined {
		spare = inside(*cost).Dy() - minConsole
		l.boxes[consolePane].Min.Y += spare
	}
	spare = max(spare, 0)
	l.boxes[dataPane].Max.Y += spare
	cost.Min.Y += spare
}

// lendToConsole brings a stacked console up to some rows, as far as the data pane can do without them.
func (l *layout) lendToConsole(rows int) {
	const dataKeeps = 3
	console, data, cost := &l.boxes[consolePane], &l.boxes[dataPane], &l.boxes[costPane]
	if !l.joined || data.Empty() || cost.Empty() {
		return
	}
	lent := max(min(rows-inside(*console).Dy(), inside(*data).Dy()-dataKeeps), 0)
	data.Max.Y -= lent
	console.Min.Y -= lent
	cost.Min.Y -= lent
}

// fill gives one pane the screen, but for a few rows of console to go on typing in.
func fill(size Size, id paneID, consoleRows int) layout {
	l := layout{joined: true}
	consoleTop := 1
	if id != consolePane {
		consoleTop = size.Height - 2 - consoleRows
		l.boxes[id] = image.Rect(0, 1, size.Width, consoleTop+1)
	}
	l.boxes[consolePane] = image.Rect(0, consoleTop, size.Width, size.Height)
	return l
}

// at is the pane under a point. A shared border belongs to the pane whose title is on it.
func (l layout) at(p image.Point) paneID {
	for _, id := range []paneID{costPane, consolePane, dataPane, taskPane, pagePane} {
		if p.In(l.boxes[id]) {
			return id
		}
	}
	return noPane
}
