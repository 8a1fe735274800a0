package table

var transactionsRows = []*Command{
	{Name: "discard", Since: "2.0.0", Arity: 1, Flags: NoScript | Loading | Stale | Fast | AllowBusy,
		cost: "Q; Q=queued"},
	{Name: "exec", Since: "1.2.0", Arity: 1, Flags: NoScript | Loading | Stale | SkipSlowlog,
		cost: "W; W=work"},
	{Name: "multi", Since: "1.2.0", Arity: 1, Flags: NoScript | Loading | Stale | Fast | AllowBusy,
		cost: "1"},
	{Name: "unwatch", Since: "2.2.0", Arity: 1, Flags: NoScript | Loading | Stale | Fast | AllowBusy,
		cost: "K; K=watched"},
	{Name: "watch", Since: "2.2.0", Arity: -2, Flags: NoScript | Loading | Stale | Fast | AllowBusy, Specs: specs{span(1, -1, 1, RO)},
		syntax: "key...", cost: "K; K=keys"},
}
