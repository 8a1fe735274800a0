package review

// Rule is one item of the checklist. Its value is the id that reports give.
type Rule string

// The rules.
const (
	KeysCommand     Rule = "keys-command"
	ScanLoop        Rule = "scan-loop"
	UnboundedRead   Rule = "unbounded-read"
	NoTTL           Rule = "no-ttl"
	LongTTL         Rule = "long-ttl"
	TTLDropped      Rule = "ttl-dropped"
	ReadModifyWrite Rule = "read-modify-write"
	BigDelete       Rule = "big-delete"
)

// Cause is one kind of evidence for a rule. Within a rule, the stronger come first.
type Cause uint8

// The causes.
const (
	UsedKeys        Cause = iota
	ScanForOneKey         // MATCH has no wildcard
	ScanInSmallBits       // a long loop with a small COUNT
	ScanMayBeLong         // a shorter one, on a keyspace of unknown size
	ScanOverAndOver       // many loops in a minute
	ReadMany              // the reply was large
	ReadGrown             // the source has added many elements to the key
	ReadWhole             // nothing bounds the reply
	ReadWholeHash         // the same, unless the hash is a row
	LeftWithoutTTL        // the key is known to have no deadline
	NoTTLSeen             // it may have had one before the source began
	FarDeadline
	DroppedTTL
	MayHaveDroppedTTL // the EXPIRE may have found no key
	LostUpdate        // another client's write came between the GET and the SET
	GetThenSet
	DeletedMany
	MayHaveDeletedMany
)

var causes = [...]struct {
	rule     Rule
	message  string
	possible bool
}{
	UsedKeys:           {KeysCommand, "keys", false},
	ScanForOneKey:      {ScanLoop, "scan_one_key", false},
	ScanInSmallBits:    {ScanLoop, "scan_small_count", false},
	ScanMayBeLong:      {ScanLoop, "scan_small_count", true},
	ScanOverAndOver:    {ScanLoop, "scan_repeated", true},
	ReadMany:           {UnboundedRead, "read_many", false},
	ReadGrown:          {UnboundedRead, "read_grown", true},
	ReadWhole:          {UnboundedRead, "read_whole", true},
	ReadWholeHash:      {UnboundedRead, "read_whole", true},
	LeftWithoutTTL:     {NoTTL, "no_ttl", false},
	NoTTLSeen:          {NoTTL, "no_ttl_seen", true},
	FarDeadline:        {LongTTL, "long_ttl", false},
	DroppedTTL:         {TTLDropped, "ttl_dropped", false},
	MayHaveDroppedTTL:  {TTLDropped, "ttl_dropped", true},
	LostUpdate:         {ReadModifyWrite, "lost_update", false},
	GetThenSet:         {ReadModifyWrite, "get_then_set", true},
	DeletedMany:        {BigDelete, "deleted_many", false},
	MayHaveDeletedMany: {BigDelete, "deleted_grown", true},
}

// Rule is the rule that the cause is evidence for.
func (c Cause) Rule() Rule { return causes[c].rule }

// Possible reports whether the evidence only suggests a fault.
func (c Cause) Possible() bool { return causes[c].possible }

// The thresholds. Times are in milliseconds.
const (
	// Large is how many elements make a collection or a reply large, and how many keys a keyspace.
	Large = 1000

	defaultCount = 10 // SCAN's COUNT
	longLoop     = 20 // calls
	manyLoops    = 5  // in loopWindow
	loopWindow   = 60_000

	rowFields = 50 // a family of hashes with no more field names than this is a table's rows
	month     = 31 * 24 * 3600 * 1000
	// grace is how long a key may wait for its EXPIRE when a source ends.
	grace = 1000

	// A SET belongs to a GET that came at most so long, and so many of the client's commands, before it.
	raceWindow   = 10_000
	raceCommands = 8
	// A lock guards so many of the client's commands.
	lockCommands = 32
)
