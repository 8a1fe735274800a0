package value

// A listpack's thresholds can be raised without end, and then a command with
// many arguments is quadratic. These estimates let it be refused before it
// writes anything. They are never reported as a cost.

// SearchSteps is about the most that so many searches take, if additions of them add a field.
func (h *Hash) SearchSteps(searches, additions int) int64 {
	if h.table != nil {
		return int64(searches)
	}
	return int64(searches) * int64(h.Len()+additions/2)
}

// SearchSteps is about the most that so many searches take, if additions of them add a member.
func (s *Set) SearchSteps(searches, additions int) int64 {
	// An intset is quick to search, but the next member may make it a listpack.
	growth := min(int64(additions/2), s.env.Thresholds.SetMaxListpackEntries)
	switch s.enc {
	case EncHashtable:
		return int64(searches)
	case EncIntset:
		return int64(searches) * (1 + growth)
	default:
		return int64(searches) * (int64(s.Len()) + growth)
	}
}
