package meter

// TakesMark reports whether the next mark would be kept, for callers whose
// marks are dear to build. If the trace is full, it counts that mark as lost.
func (m *Meter) TakesMark() bool {
	if !m.Tracing() {
		return false
	}
	if len(m.trace.Marks) == MaxMarks {
		m.trace.LostMarks++
		return false
	}
	return true
}
