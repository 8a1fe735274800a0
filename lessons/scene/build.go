package scene

import (
	"slices"

	"kvtutor/engine"
	"kvtutor/engine/core"
	"kvtutor/engine/meter"
	"kvtutor/engine/table"
)

// Builder makes the scenes of one learner. It remembers what the engine does
// not: which keys were looked at lately and how, how long each TTL was, and the
// replay, which has to be made before the data moves on. So call Build soon after
// a command, before the clock advances. The zero Builder is ready to use.
type Builder struct {
	engine *engine.Engine
	db     int
	recent []memo // the latest first
	timers timers
	keys   keyCache

	// trace is that of the command that frames and tables were taken after.
	trace    *meter.Trace
	frames   []frame
	tables   [2]tableState
	keysThen *track // the key table at that moment
	woken    []int  // the clients that it woke

	// waits is what the blocked clients waited for in the last scene.
	waits map[int64]*core.Wait
}

// memo is a key that was shown lately.
type memo struct {
	name     string
	group    string // of the last command on it that was made for its type
	deadline int64
}

const (
	mostRecent = 16
	mostOpened = 3 // keys whose values are drawn
	mostFilmed = 8 // keys whose structures a replay draws
)

// build is the making of one scene.
type build struct {
	*Builder
	request Request
	last    *engine.Result // never nil
	touched map[string]*engine.Touch
	// stages holds what was built for the replay, if this scene is the command's first.
	stages map[stageName]stage
	listed map[string]bool // the keys in the reply of a KEYS or a SCAN
}

// Build describes the engine as it is now.
func (b *Builder) Build(e *engine.Engine, request Request) *Scene {
	if b.engine != e || b.db != request.DB {
		*b = Builder{engine: e, db: request.DB, timers: b.timers}
	}
	b.timers.begin(e.Now().UnixMilli())
	w := build{Builder: b, request: request, last: request.Last, touched: map[string]*engine.Touch{}}
	if w.last == nil || w.last.Trace == nil || w.last.DB != request.DB {
		w.last = &engine.Result{Trace: new(meter.Trace)}
	}
	for i, t := range w.last.Touched {
		if t.DB == request.DB {
			w.touched[t.Key] = &w.last.Touched[i]
		}
	}
	if b.trace != w.last.Trace {
		w.takeIn()
	}
	w.listed = w.listedKeys()
	opened := w.opened()
	s := &Scene{frames: b.frames}
	if request.XRay {
		s.Data, _ = w.data(opened, 0)
		s.XRay, s.Scroll = w.xray(opened, request.Scroll)
	} else {
		s.Data, s.Scroll = w.data(opened, request.Scroll)
		s.XRay, _ = w.xray(opened, 0)
	}
	s.Keys = w.keyList(opened)
	s.ticking = len(b.timers.shown) > 0 || e.DB(request.DB).Rehashing()
	return s
}

// takeIn notes a command that has not been seen before.
func (b *build) takeIn() {
	b.trace, b.woken = b.last.Trace, b.wokenClients()
	for _, name := range slices.Backward(b.usedKeys(mostRecent)) {
		m := b.remember(name)
		if group := b.group(); choosesPicture(group) && !b.last.Reply.IsError() {
			m.group = group
		}
	}
	stages := map[stageName]stage{}
	for i, place := range []meter.Place{meter.InKeyspace, meter.InExpires} {
		b.tables[i] = stateOf(b.table(place))
		stages[stageName{place: place}] = stage{tracks: []*track{b.tableTrack(place, "", new(int))}}
	}
	b.keysThen = stages[stageName{place: meter.InKeyspace}].tracks[0]
	for _, name := range b.usedKeys(mostFilmed) {
		stages[stageName{key: name}] = b.stage(b.subject(name, 0))
	}
	b.stages, b.frames = stages, film(b.last.Trace, stages)
}

// usedKeys lists the first keys that the last command used, those it wrote before the rest.
func (b *build) usedKeys(most int) []string {
	var names []string
	for _, wrote := range []bool{true, false} {
		for _, t := range b.last.Touched {
			if t.DB == b.request.DB && t.Wrote == wrote && len(names) < most {
				names = append(names, t.Key)
			}
		}
	}
	return names
}

// remember moves a key to the front of the recent ones.
func (b *build) remember(name string) *memo {
	m := b.recall(name)
	if info := b.engine.Describe(b.request.DB, name); info.Exists() {
		m.deadline = info.Deadline
	}
	b.recent = slices.DeleteFunc(b.recent, func(m memo) bool { return m.name == name })
	b.recent = slices.Insert(b.recent[:min(len(b.recent), mostRecent-1)], 0, m)
	return &b.recent[0]
}

func (b *build) recall(name string) memo {
	if i := slices.IndexFunc(b.recent, func(m memo) bool { return m.name == name }); i >= 0 {
		return b.recent[i]
	}
	return memo{name: name}
}

// choosesPicture reports whether a group of commands is one of two that share a type.
func choosesPicture(group string) bool {
	return slices.Contains([]string{"string", "bitmap", "sorted-set", "geo"}, group)
}

// usedAs is the group of the commands that a key is meant for, or "".
func (b *build) usedAs(name string) string {
	if group := b.recall(name).group; group != "" {
		return group
	}
	for _, args := range b.request.Scripted {
		c := table.Find(args...)
		if c != nil && choosesPicture(c.Group) && slices.ContainsFunc(c.Keys(args), func(at int) bool { return args[at] == name }) {
			return c.Group
		}
	}
	return ""
}

// ran reports whether the last command was one of these, and succeeded.
func (b *build) ran(names ...string) bool {
	return b.last.Command != nil && !b.last.Queued && !b.last.Reply.IsError() && slices.Contains(names, b.last.Command.Name)
}

func (b *build) group() string {
	if b.last.Command == nil || b.last.Queued {
		return ""
	}
	return b.last.Command.Group
}

// opened picks the keys whose values are drawn.
func (b *build) opened() []string {
	used, db := b.usedKeys(mostOpened), b.engine.DB(b.request.DB)
	switch {
	case b.request.HasKey:
		b.remember(b.request.Key)
		return append([]string{b.request.Key}, filter(used, func(name string) bool {
			return name != b.request.Key && slices.Contains(used, b.request.Key)
		})...)
	case b.ran("keys", "scan", "dbsize", "randomkey", "flushall", "flushdb", "swapdb"):
		return nil
	case len(used) > 0:
		return used
	}
	for _, m := range b.recent {
		if b.engine.Describe(b.request.DB, m.name).Exists() || b.expired(m.name) {
			return []string{m.name}
		}
	}
	if db.Len() == 1 {
		return []string{db.Key(firstOf(db.All(nil), 1)[0])}
	}
	return nil
}

// expired reports whether a missing key was last seen with a deadline that has passed.
func (b *build) expired(name string) bool {
	deadline := b.recall(name).deadline
	return deadline != 0 && deadline <= b.timers.now || slices.Contains(b.last.Expired, name)
}

func (b *build) key(name string) *Key {
	info := b.engine.Describe(b.request.DB, name)
	k := &Key{Name: name, Type: info.Type, Encoding: info.Encoding, Len: info.Len, TTL: b.timers.ttl(clip(name), info.Deadline)}
	switch t := b.touched[name]; {
	case t == nil && b.listed[name]:
		k.Effect = Read
	case t == nil || t.After != info:
	case t.Before.Exists() && !info.Exists():
		k.Effect = Removed
	case !info.Exists():
	case !t.Before.Exists():
		k.Effect = Added
	case t.Wrote:
		k.Effect = Changed
	default:
		k.Effect = Read
	}
	return k
}

// subject gathers what the last command did to a key, unless it has changed since.
func (b *build) subject(name string, scroll int) *subject {
	s := &subject{key: b.key(name), value: b.engine.Peek(b.request.DB, name), scroll: scroll, timers: &b.timers}
	t := b.touched[name]
	if t == nil || t.After != b.engine.Describe(b.request.DB, name) {
		return s
	}
	trace := b.last.Trace
	s.before, s.cutShort = t.Before, trace.LostMoves > 0
	s.marks = filter(trace.Marks, func(m meter.Mark) bool { return m.Key == name })
	s.moves = filter(trace.Moves, func(m meter.Move) bool { return m.Place == meter.InValue && m.Key == name })
	for _, c := range trace.Conversions {
		if c.Key != name {
			continue
		}
		if s.conversion != nil {
			c.From, c.MemoryBefore = s.conversion.From, s.conversion.MemoryBefore
		}
		s.conversion = &c
	}
	if s.conversion != nil && t.Before.Exists() && t.After.Exists() { // as MEMORY USAGE would say
		s.conversion.MemoryBefore, s.conversion.MemoryAfter = t.Before.Memory, t.After.Memory
	}
	return s
}
