package lab

import (
	"runtime"
	"runtime/debug"
)

// tighten makes the collector keep close to what a large shop needs, until
// release. Gigabytes cannot afford Go's usual room for as much garbage again.
func (s shop) tighten() (release func()) {
	const large, slack, perKey, perDeadline = 500_000, 96 << 20, 161, 110
	if s.keys < large {
		return func() {}
	}
	each := int64(perKey)
	if s.ttl > 0 {
		each += perDeadline
	}
	runtime.GC()
	var others runtime.MemStats
	runtime.ReadMemStats(&others)
	usual := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(usual, int64(others.HeapInuse)+slack+int64(s.keys)*each))
	return func() {
		debug.SetMemoryLimit(usual)
		go debug.FreeOSMemory()
	}
}
