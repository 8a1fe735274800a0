package tui

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

func TestFourPanesFitAnySize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := Size{rapid.IntRange(minWidth, 300).Draw(t, "width"), rapid.IntRange(minHeight, 100).Draw(t, "height")}
		taskRows := rapid.IntRange(0, 120).Draw(t, "task")
		l := arrange(size, taskRows, rapid.Bool().Draw(t, "grows"))
		if got := inside(l.boxes[taskPane]); got.Dx() != taskRoom(size).Width || got.Dy() < min(taskRows, taskRoom(size).Height) {
			t.Fatalf("the task has %v", got)
		}
		for id := taskPane; id <= costPane; id++ {
			if in := inside(l.boxes[id]); !l.boxes[id].In(image.Rect(0, 1, size.Width, size.Height)) || (id != taskPane && in.Dy() < minConsole) {
				t.Fatalf("%s is at %v", paneNames[id], l.boxes[id])
			}
			for other := taskPane; other < id; other++ {
				if inside(l.boxes[id]).Overlaps(l.boxes[other]) {
					t.Fatalf("%s overlaps %s", paneNames[id], paneNames[other])
				}
			}
		}
	})
}
