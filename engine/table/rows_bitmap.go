package table

var bitmapRows = []*Command{
	{Name: "bitcount", Since: "2.6.0", Arity: -2, Flags: ReadOnly, Specs: specs{at(1, RO|Access)},
		syntax: "key [start:int end:int [BYTE | BIT]]", cost: "N; N=bytes"},
	{Name: "bitfield", Since: "3.2.0", Arity: -2, Flags: Write | DenyOOM, Specs: specs{at(1, RW|Access|Update|Variable)},
		syntax: "key [GET encoding offset:int | [OVERFLOW (WRAP | SAT | FAIL)] (SET encoding offset:int value:int | INCRBY encoding offset:int increment:int)]...",
		cost:   "K; K=operations pads"},
	{Name: "bitfield_ro", Since: "6.0.0", Arity: -2, Flags: ReadOnly | Fast, Specs: specs{at(1, RO|Access)},
		syntax: "key [GET encoding offset:int]...", cost: "K; K=operations"},
	{Name: "bitop", Since: "2.6.0", Arity: -4, Flags: Write | DenyOOM, Specs: specs{at(2, OW|Update), span(3, -1, 1, RO|Access)},
		syntax: "(AND | OR | XOR | NOT | DIFF | DIFF1 | ANDOR | ONE) destkey:key key...", cost: "K * N; K=keys_read N=longest_bytes"},
	{Name: "bitpos", Since: "2.8.7", Arity: -3, Flags: ReadOnly, Specs: specs{at(1, RO|Access)},
		syntax: "key bit:int [start:int [end:int [BYTE | BIT]]]", cost: "N; N=bytes"},
	{Name: "getbit", Since: "2.2.0", Arity: 3, Flags: ReadOnly | Fast, Specs: specs{at(1, RO|Access)},
		syntax: "key offset:int", cost: "1"},
	{Name: "setbit", Since: "2.2.0", Arity: 4, Flags: Write | DenyOOM, Specs: specs{at(1, RW|Access|Update)},
		syntax: "key offset:int value:int", cost: "1; pads"},
}
