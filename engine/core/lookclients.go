package core

// Parked lists the IDs of the blocked clients, longest waiting first. It is shared.
func (e *Engine) Parked() []int64 { return e.parked }

// Refused reports whether a command could not be queued, so that EXEC would run nothing.
func (c *Client) Refused() bool { return c.tx.failed }
