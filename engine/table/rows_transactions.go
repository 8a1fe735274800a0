package table

var transactionsRows = []*Command{
	{Name: "discard", Since: "2.0.0", Arity: 1, Flags: NoScript | Loading | Stale | Fast | AllowBusy},
	{Name: "exec", Since: "1.2.0", Arity: 1, Flags: NoScript | Loading | Stale | SkipSlowlog},
	{Name: "multi", Since: "1.2.0", Arity: 1, Flags: NoScript | Loading | Stale | Fast | AllowBusy},
	{Name: "unwatch", Since: "2.2.0", Arity: 1, Flags: NoScript | Loading | Stale | Fast | AllowBusy},
	{Name: "watch", Since: "2.2.0", Arity: -2, Flags: NoScript | Loading | Stale | Fast | AllowBusy, Specs: specs{span(1, -1, 1, RO)},
		syntax: "key..."},
}
