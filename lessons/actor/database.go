package actor

import "maps"

// Database is one connection to a table of rows, each named as the key that
// caches it. Updates are seen by this connection alone until it commits.
type Database struct {
	committed, pending map[string]string
}

// Open returns a connection to a new database with these rows, or nil for nil.
func Open(rows map[string]string) *Database {
	if rows == nil {
		return nil
	}
	return &Database{maps.Clone(rows), map[string]string{}}
}

// Connect returns another connection to the same rows, or nil for nil.
func (d *Database) Connect() *Database {
	if d == nil {
		return nil
	}
	return &Database{d.committed, map[string]string{}}
}

// Committed holds the rows as every connection sees them. It is shared.
func (d *Database) Committed() map[string]string { return d.committed }

// Pending holds this connection's updates since its last commit or rollback. It is shared.
func (d *Database) Pending() map[string]string { return d.pending }

// Update changes a row, and reports whether there is one of that name.
func (d *Database) Update(row, value string) bool {
	_, exists := d.committed[row]
	if exists {
		d.pending[row] = value
	}
	return exists
}

// Commit makes the pending updates stand.
func (d *Database) Commit() {
	maps.Copy(d.committed, d.pending)
	clear(d.pending)
}

// Rollback drops the pending updates.
func (d *Database) Rollback() { clear(d.pending) }
