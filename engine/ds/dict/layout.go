package dict

// Layout is a table's shape, for pictures, whatever its V.
type Layout interface {
	Len() int
	Rehashing() bool
	Buckets(table int) int
	Moved() int
	Chain(table, bucket int) []string
	Locate(key string) (table, bucket int, found bool)
}

// Buckets is the size of table 0 or 1.
func (d *Dict[V]) Buckets(table int) int { return len(d.tables[table]) }

// Slots is the number of buckets in both tables.
func (d *Dict[V]) Slots() int { return len(d.tables[0]) + len(d.tables[1]) }

// Moved is how many buckets of table 0 have gone to table 1.
func (d *Dict[V]) Moved() int { return d.moved }

// Chain lists the keys in a bucket, first to last.
func (d *Dict[V]) Chain(table, bucket int) []string {
	var keys []string
	for r := d.tables[table][bucket]; r != 0; r = d.at(r).next {
		keys = append(keys, d.Key(r))
	}
	return keys
}

// Locate says where a key is, or where the search for it ends.
func (d *Dict[V]) Locate(key string) (table, bucket int, found bool) {
	s := d.search(nil, key, d.hash(nil, key))
	return s.table, s.bucket, s.ref != 0
}
