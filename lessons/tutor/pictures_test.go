package tutor

import (
	"testing"

	"kvtutor/lessons/scene"
)

func leadsWith[P scene.Picture](l *learner) {
	l.t.Helper()
	picture := l.Snapshot().Scene.Data[0].Picture
	if want, ok := picture.(P); !ok {
		l.t.Errorf("the first picture is a %T, want a %T", picture, want)
	}
}

func TestAStepsDataIsDrawnAsWhatItIsMeantFor(t *testing.T) {
	leadsWith[scene.Bits](sit(t, t.TempDir(), "bitmaps/early"))
	leadsWith[scene.Channels](sit(t, t.TempDir(), "pubsub/reach"))

	l := sit(t, t.TempDir(), "geo/distance")
	leadsWith[scene.Map](l)
	l.types("ZCARD docks")
	leadsWith[scene.Ranking](l)
	l.types(":reset")
	leadsWith[scene.Map](l)
}
