package meter

// AddReturn counts the handing out of one element of n bytes.
func (m *Meter) AddReturn(n int) {
	m.Add(Return, 1)
	m.AddBytes(n)
}
