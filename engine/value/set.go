package value

// Set is not built yet.
type Set struct{ Value }

func unpackSet(*Env, Encoding, string) *Set { return nil }
