package keyspace

import "kvtutor/engine/ds/dict"

// DeadlineTable is the table of deadlines, for pictures.
func (d *DB) DeadlineTable() dict.Layout { return d.deadlines.Dict }
