package value

// Prefetch readies the processor's cache for searches of v, if it has a hash table.
func Prefetch(v Value, elements []string) {
	switch v := v.(type) {
	case *Hash:
		if v.table != nil {
			v.table.Prefetch(elements)
		}
	case *Set:
		if v.table != nil {
			v.table.Prefetch(elements)
		}
	case *ZSet:
		if v.scores != nil {
			v.scores.Prefetch(elements)
		}
	}
}
