package value

// List is not built yet.
type List struct{ Value }

func unpackList(*Env, string) *List { return nil }
