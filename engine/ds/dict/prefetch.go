package dict

import "runtime"

// MaxPrefetch is how many keys one Prefetch takes.
const MaxPrefetch = 32

// Prefetch pulls into the processor's cache what searches for these keys will
// read, and changes nothing. One search waits on memory three times in a row:
// for the bucket, the entry and the key. Done a stage at a time for many keys,
// those waits overlap.
func (d *Dict[V]) Prefetch(keys []string) {
	// A small table stays in the cache by itself.
	const cached = 4096
	if d.count < cached {
		return
	}
	var hashes [MaxPrefetch]uint32
	var refs [MaxPrefetch]Ref
	for i, key := range keys {
		hashes[i] = d.hash(nil, key)
	}
	for i := range keys {
		table := d.tables[0]
		if int(hashes[i])&(len(table)-1) < d.moved {
			table = d.tables[1]
		}
		refs[i] = table[int(hashes[i])&(len(table)-1)]
	}
	var sum uint32
	for range 2 { // few chains are longer
		for _, r := range refs[:len(keys)] {
			if r != 0 {
				sum += d.at(r).hash
			}
		}
		for i, r := range refs[:len(keys)] {
			if r == 0 {
				continue
			}
			e := d.at(r)
			if refs[i] = e.next; e.hash == hashes[i] && e.record != "" {
				sum, refs[i] = sum+uint32(e.record[0])+uint32(e.record[len(e.record)-1]), 0
			}
		}
	}
	runtime.KeepAlive(sum)
}
