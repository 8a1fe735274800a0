package value

// ZSet is not built yet.
type ZSet struct{ Value }

func unpackZSet(*Env, string) *ZSet { return nil }
