package geocmd

import (
	"cmp"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/geohash"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

const (
	errNoMember       = resp.Error("ERR could not decode requested zset member")
	errRadius         = resp.Error("ERR need numeric radius")
	errNegativeRadius = resp.Error("ERR radius cannot be negative")
	errWidth          = resp.Error("ERR need numeric width")
	errHeight         = resp.Error("ERR need numeric height")
	errNegativeBox    = resp.Error("ERR height or width cannot be negative")
	errCount          = resp.Error("ERR COUNT must be > 0")
	errAnyAlone       = resp.Error("ERR the ANY argument requires COUNT argument")
)

// form is how a search command says where to look.
type form uint8

const (
	named        form = iota // FROM… and BY… among the options
	aroundPoint              // longitude latitude radius unit
	aroundMember             // member radius unit
)

// spelling is one of the six commands that search.
type spelling struct {
	form   form
	stores bool // GEOSEARCHSTORE must store, and the old spellings may
}

// query is one search. The set comes first, because FROMMEMBER fails where it stands.
type query struct {
	spelling
	set *value.ZSet

	centre                geohash.Point
	fromMember, fromPoint bool
	byRadius, byBox       bool
	radius, width, height float64
	unit                  float64 // in metres

	direction int // 1 for nearest first, -1 for farthest, 0 for as found
	count     int64
	anyWillDo bool

	withDist, withHash, withCoord bool
	destination                   *string
	storeDist                     bool
}

func (s spelling) parse(c *core.Call) (q *query, err error) {
	q, words := &query{spelling: s}, c.Args[1:]
	if s.form == named && s.stores {
		q.destination, words = &words[0], words[1:]
	}
	if q.set, err = core.Read[*value.ZSet](c, words[0]); err != nil {
		return nil, err
	}
	switch words = words[1:]; {
	case s.form == aroundPoint:
		words, err = words[4:], cmp.Or(q.setPoint(words), q.setRadius(words[2:]))
	case s.form == aroundMember && q.set != nil:
		words, err = words[3:], cmp.Or(q.setMember(words[0]), q.setRadius(words[1:]))
	case s.form == aroundMember:
		words = words[3:]
	}
	for err == nil && len(words) > 0 {
		words, err = q.option(arg.Keyword(words[0]), words[1:])
	}
	return q, cmp.Or(err, q.conflict(c.Args[0]))
}

// option takes one option's arguments from rest, and returns what is left.
func (q *query) option(word string, rest []string) (_ []string, err error) {
	isNamed := q.form == named
	switch {
	case word == "withdist":
		q.withDist = true
	case word == "withhash":
		q.withHash = true
	case word == "withcoord":
		q.withCoord = true
	case word == "any":
		q.anyWillDo = true
	case word == "asc":
		q.direction = 1
	case word == "desc":
		q.direction = -1
	case word == "count" && len(rest) >= 1:
		if q.count, err = arg.Int(rest[0]); err == nil && q.count <= 0 {
			err = errCount
		}
		return rest[1:], err
	case word == "storedist" && q.stores && isNamed:
		q.storeDist = true
	case (word == "store" || word == "storedist") && q.stores && !isNamed && len(rest) >= 1:
		q.destination, q.storeDist = &rest[0], word == "storedist"
		return rest[1:], nil
	case word == "frommember" && isNamed && !q.fromPoint && len(rest) >= 1:
		return rest[1:], q.setMember(rest[0])
	case word == "fromlonlat" && isNamed && !q.fromMember && len(rest) >= 2:
		return rest[2:], q.setPoint(rest)
	case word == "byradius" && isNamed && !q.byBox && len(rest) >= 2:
		return rest[2:], q.setRadius(rest)
	case word == "bybox" && isNamed && !q.byRadius && len(rest) >= 3:
		return rest[3:], q.setBox(rest)
	default:
		return nil, arg.ErrSyntax
	}
	return rest, nil
}

func (q *query) setMember(member string) error {
	centre, found := locate(q.set, member)
	if q.centre, q.fromMember = centre, true; !found && q.set != nil {
		return errNoMember
	}
	return nil
}

func (q *query) setPoint(words []string) (err error) {
	q.fromPoint = true
	q.centre, err = parsePoint(words[0], words[1])
	return err
}

func (q *query) setRadius(words []string) (err error) {
	q.byRadius = true
	if q.radius, err = arg.Float(words[0]); err != nil {
		return errRadius
	}
	if q.radius < 0 {
		return errNegativeRadius
	}
	q.unit, err = metresIn(words[1])
	return err
}

func (q *query) setBox(words []string) (err error) {
	q.byBox = true
	if q.width, err = arg.Float(words[0]); err != nil {
		return errWidth
	}
	if q.height, err = arg.Float(words[1]); err != nil {
		return errHeight
	}
	if q.width < 0 || q.height < 0 {
		return errNegativeBox
	}
	q.unit, err = metresIn(words[2])
	return err
}

// conflict says what is missing, or does not go together, once all options are read.
func (q *query) conflict(typedName string) error {
	const noExtras = " is not compatible with WITHDIST, WITHHASH and WITHCOORD options"
	isNamed, extrasStored := q.form == named, q.destination != nil && q.hasExtras()
	switch {
	case extrasStored && isNamed:
		return resp.Error("ERR GEOSEARCHSTORE" + noExtras)
	case extrasStored:
		return resp.Error("ERR STORE option in GEORADIUS" + noExtras)
	case isNamed && !q.fromMember && !q.fromPoint:
		return core.Errorf("ERR exactly one of FROMMEMBER or FROMLONLAT can be specified for %s", typedName)
	case isNamed && !q.byRadius && !q.byBox:
		return core.Errorf("ERR exactly one of BYRADIUS and BYBOX can be specified for %s", typedName)
	case q.anyWillDo && q.count == 0:
		return errAnyAlone
	default:
		return nil
	}
}

func (q *query) hasExtras() bool { return q.withDist || q.withHash || q.withCoord }
