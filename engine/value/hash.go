package value

// Hash is not built yet.
type Hash struct{ Value }

func unpackHash(*Env, string) *Hash { return nil }
