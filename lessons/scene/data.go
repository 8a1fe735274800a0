package scene

import (
	"kvtutor/content/text"
	"kvtutor/engine/value"
)

// data lists the Data panels, and says how far the first value has scrolled.
func (b *build) data(opened []string, scroll int) (panels []Panel, scrolled int) {
	var asides []Panel
	add := func(p Panel, exists, leads bool) {
		switch {
		case exists && leads && !b.request.HasKey:
			panels = append(panels, p)
		case exists:
			asides = append(asides, p)
		}
	}
	queue, ok := b.queue()
	add(queue, ok, queue.Picture != nil)
	add(Panel{Caption: []text.Message{counted("scene.woken", len(b.woken), "clients", numbers(b.woken))}, News: true}, b.woken != nil, false)
	waiting, ok := b.waiting()
	add(waiting, ok, b.last.Blocked)
	channels, ok := b.channels()
	add(channels, ok, b.group() == "pubsub")
	overlap, ok := b.overlap()
	if add(overlap, ok, true); ok && !b.request.HasKey {
		opened = filter(opened, func(name string) bool { return b.touched[name].Wrote })
	}
	union, ok := b.union()
	add(union, ok, true)
	if b.last.Blocked && !b.request.HasKey {
		opened = nil
	}
	for i, name := range opened {
		s := b.subject(name, 0)
		if i == 0 {
			s.scroll = scroll
		}
		panels = append(panels, b.valuePanel(s))
		if i == 0 && s.focused {
			scrolled = s.scroll
		}
		if s.conversion != nil {
			panels = append(panels, conversionTrack(s).panel())
		}
	}
	if panels == nil && asides == nil && b.engine.DB(b.request.DB).Len() == 0 {
		panels = []Panel{{Caption: []text.Message{text.M("scene.empty")}}}
	}
	return append(panels, asides...), scrolled
}

// valuePanel draws a value as its user thinks of it.
func (b *build) valuePanel(s *subject) Panel {
	p := Panel{Key: s.key}
	if s.value == nil {
		p.Caption, p.News = []text.Message{b.absence(s)}, s.key.Effect == Removed
		if s.value = b.emptied(s); s.value == nil {
			return p
		}
	}
	p.Tally = s.tally()
	if b.last.Trace.LostMarks > 0 {
		clear(p.Tally[:])
	}
	group := b.usedAs(s.key.Name)
	switch v := s.value.(type) {
	case *value.String:
		return stringPanel(s, v.Bytes(), group == "bitmap")
	case *value.List:
		p.Picture = listPicture(s, v)
	case *value.Hash:
		p.Picture = hashPicture(s, v)
	case *value.Set:
		p.Picture, p.Caption = setPicture(s, v), append(p.Caption, text.M("scene.set"))
	case *value.Stream:
		p.Picture = logPicture(s, v.Log())
	case *value.ZSet:
		ranking := rankingPicture(s, v)
		if p.Picture = ranking; group == "geo" {
			if places, ok := mapOf(ranking); ok {
				places.Search = b.searchIn(s.key.Name)
				p.Title, p.Picture, p.Caption = text.M("scene.map_title"), places, append(p.Caption, text.M("scene.map"))
			}
		}
	}
	return p
}

func (b *build) absence(s *subject) text.Message {
	id := "scene.missing"
	switch {
	case s.before.Exists() && s.before.Type != value.TypeString && s.marks != nil:
		id = "scene.emptied"
	case b.woken != nil && b.touched[s.key.Name] != nil:
		id = "scene.taken"
	case b.expired(s.key.Name):
		id = "scene.expired"
	case s.before.Exists():
		id = "scene.deleted"
	}
	return text.M(id, "key", quoted(s.key.Name))
}

// emptied is what a collection was for a moment, after it lost its last element.
func (b *build) emptied(s *subject) value.Value {
	if s.marks == nil {
		return nil
	}
	env := &value.Env{Thresholds: &b.engine.Config.Thresholds}
	switch s.before.Type {
	case value.TypeList:
		return value.NewList(env)
	case value.TypeHash:
		return value.NewHash(env)
	case value.TypeSet:
		return value.NewSet(env)
	case value.TypeZSet:
		return value.NewZSet(env)
	default:
		return nil
	}
}
