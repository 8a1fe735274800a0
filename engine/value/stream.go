package value

// Stream is not built yet.
type Stream struct{ Value }
