package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"kvtutor/content/text"
)

// frameTime is how long a playing replay stays on each move: enough to read its sentence.
const frameTime = 1200 * time.Millisecond

// replay is the learner's place in the last command's trace.
type replay struct {
	frame   int
	playing bool
	waiting bool // a timer is set for this turn
	turn    int  // counts the learner's moves, so that a timer from before one is ignored
}

// advanced says that a playing replay's time on a frame is up.
type advanced struct{ turn int }

func (m *model) startReplay() bool {
	if m.frame.Scene.Frames() == 0 {
		m.tell(text.M("screen.nothing_to_replay"))
		return false
	}
	m.seek(0, !m.options.Still)
	m.setCover(replayCover)
	if m.zoomed {
		m.focus = dataPane
	}
	return true
}

func (m *model) seek(frame int, play bool) {
	last := m.frame.Scene.Frames() - 1
	frame = max(min(frame, last), 0)
	m.replay, m.picture = replay{frame: frame, playing: play && frame < last, turn: m.replay.turn + 1}, nil
}

func (m *model) replayLine(how string) bool {
	if how != "next" && how != "back" && how != "play" {
		return false
	}
	if m.cover != replayCover {
		if m.startReplay() && how != "play" {
			m.seek(0, false)
		}
		return true
	}
	switch r := m.replay; {
	case how == "back":
		m.seek(r.frame-1, false)
	case how == "next" || m.options.Still:
		m.seek(r.frame+1, false)
	case r.frame == m.frame.Scene.Frames()-1:
		m.seek(0, true)
	default:
		m.seek(r.frame, !r.playing)
	}
	return true
}

func (m *model) startAnimation() tea.Cmd {
	if m.cover != replayCover || !m.replay.playing || m.replay.waiting {
		return nil
	}
	m.replay.waiting = true
	return m.after(frameTime, advanced{m.replay.turn})
}

func (m *model) advance(msg advanced) {
	if m.cover == replayCover && msg.turn == m.replay.turn {
		m.seek(m.replay.frame+1, true)
	}
}
