package table

var hyperloglogRows = []*Command{
	{Name: "pfadd", Since: "2.8.9", Arity: -2, Flags: Write | DenyOOM | Fast, Specs: specs{at(1, RW|Insert)},
		syntax: "key [element]...", cost: "K; K=given_elements"},
	{Name: "pfcount", Since: "2.8.9", Arity: -2, Flags: ReadOnly | MayReplicate, Specs: specs{span(1, -1, 1, RW|Access)},
		syntax: "key...", cost: "K; K=keys registers"},
	{Name: "pfdebug", Since: "2.8.9", Arity: 3, Flags: Write | DenyOOM | Admin | Internal, Specs: specs{at(2, RW|Access)},
		syntax: "subcommand key", Needs: needsProcess},
	{Name: "pfmerge", Since: "2.8.9", Arity: -2, Flags: Write | DenyOOM, Specs: specs{at(1, RW|Access|Insert), span(2, -1, 1, RO|Access)},
		syntax: "destkey:key [sourcekey:key]...", cost: "K; K=keys registers"},
	{Name: "pfselftest", Since: "2.8.9", Arity: 1, Flags: Admin | Internal,
		Needs: needsProcess},
}
