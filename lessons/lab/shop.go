package lab

import (
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"kvtutor/engine"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
	"kvtutor/lessons/profile"
)

// The shop sells so many products, and has kept its visitors' histories for so long.
const (
	products = 30000
	shopAge  = 365 * 24 * time.Hour
)

// shop is a keyspace with a list or a hash for each visitor, and three outliers.
type shop struct {
	keys int
	ttl  int // seconds that a history is kept after its last visit, or 0 for ever
}

// outliers are big in proportion to the shop: by items, by bytes, and by fields.
func (s shop) outliers() [][]string {
	queue, export, stock := []string{"RPUSH", "shop:queue:emails"}, []string{"RPUSH", "shop:export:catalogue"}, []string{"HSET", "shop:stock:all"}
	for i := range max(s.keys/20, 100) {
		queue = append(queue, strconv.Itoa(i))
	}
	page := strings.Repeat("x", 4000)
	for range max(s.keys/2000, 5) {
		export = append(export, page)
	}
	for i := range max(s.keys/200, 5) {
		stock = append(stock, "sku"+strconv.Itoa(i), strconv.Itoa(i%50))
	}
	return [][]string{queue, export, stock}[:min(s.keys, 3)]
}

// stock really stores every key.
func (r *run) stock(s shop, c *engine.Client) {
	outliers := s.outliers()
	for _, args := range outliers {
		r.do(c, args...)
	}
	db := c.Engine().DB(0)
	db.Reserve(s.keys)
	// Another core thinks up the visitors, a batch ahead.
	full, spare := make(chan *visitors, batches), make(chan *visitors, batches)
	for range batches {
		spare <- new(visitors)
	}
	defer close(spare)
	go s.draw(r.Seed, len(outliers), spare, full)
	stored := len(outliers)
	for batch := range full {
		for group := range slices.Chunk(batch.lines, keyspace.MaxPrefetch) {
			db.Prefetch(group)
			for _, args := range group {
				if args[0] == "RPUSH" {
					r.fail(c.Engine().LoadList(0, args[1], args[2:]))
				} else {
					r.do(c, args...)
				}
			}
		}
		if stored += batch.keys; !r.goOn(say("storing"), stored, s.keys) {
			return
		}
		spare <- batch
	}
}

const batches = 3

// visitors is the commands that store some keys. Its memory is used again, as the engine copies what it keeps.
type visitors struct {
	keys  int
	lines [][]string
	words []string
	names []byte
}

// draw fills spare batches with the shop's keys from the first on, until there are no more of either.
func (s shop) draw(seed uint64, first int, spare <-chan *visitors, full chan<- *visitors) {
	defer close(full)
	ids := make([]string, products)
	for i := range ids {
		ids[i] = strconv.Itoa(i + 1)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := first; i < s.keys; {
		v, wanted := <-spare
		if !wanted {
			return
		}
		*v = visitors{lines: v.lines[:0], words: v.words[:0], names: v.names[:0]}
		for ; i < s.keys && v.keys < progressEvery; i++ {
			v.add(s, i, random, ids)
		}
		full <- v
	}
}

// add makes key number i. Of each hundred, 9 are profiles, 3 are baskets that expire, and 88 are histories.
func (v *visitors) add(s shop, i int, random *rand.Rand, ids []string) {
	prefix, kept, age := "shop:history:", s.ttl, random.IntN(int(shopAge.Seconds()))
	switch part := i * 9 % 100; {
	case part < 9:
		prefix, kept = "shop:profile:", 0
	case part < 12:
		prefix, kept, age = "shop:baskets:", 3600, age%3600
	}
	at, from := len(v.names), len(v.words)
	v.names = appendToken(append(v.names, prefix...), random)
	key := unsafe.String(&v.names[at], len(v.names)-at)
	if prefix == "shop:profile:" {
		v.words = append(v.words, "HSET", key, "visits", ids[random.IntN(100)])
	} else {
		v.words = append(v.words, "RPUSH", key)
		for range 5 + random.IntN(11) {
			v.words = append(v.words, ids[random.IntN(products)])
		}
	}
	v.lines, v.keys = append(v.lines, v.words[from:]), v.keys+1
	if kept > 0 {
		v.lines = append(v.lines, []string{"EXPIRE", key, strconv.Itoa(kept - age)})
	}
}

// appendToken adds a visitor's 40 hexadecimal digits.
func appendToken(name []byte, random *rand.Rand) []byte {
	var token [24]byte
	for at := 0; at < len(token); at += 8 {
		binary.LittleEndian.PutUint64(token[at:], random.Uint64())
	}
	return hex.AppendEncode(name, token[:20])
}

// survey is a shop's profile.
type survey struct {
	*profile.Profile
	memory int64 // used_memory
	trips  int
}

// surveyor sends a walk's commands, and counts its round trips.
type surveyor struct {
	*run
	client *engine.Client
	trips  int
}

func (s *surveyor) Send(args []string, pipelined bool) (resp.Value, bool) {
	if !pipelined {
		s.trips++
	}
	return s.client.Run(args), s.err == nil
}

// shop builds the shop that the settings ask for, and profiles it.
func (r *run) shop() survey {
	if r.err != nil {
		return survey{Profile: new(profile.Profile)}
	}
	s := shop{ttl: int(r.number("ttl"))}
	realBytesEach := int64(340)
	if s.ttl > 0 {
		realBytesEach += 80
	}
	s.keys = r.size("keys", realBytesEach)
	return remembered(r, s, func() survey {
		if r.Alone {
			defer s.tighten()()
		}
		c := r.connect()
		r.stock(s, c)
		c.Engine().Advance(time.Second / 2)
		walk, total, told := &surveyor{run: r, client: c}, c.Engine().DB(0).Len(), int64(0)
		found, err := profile.Walk(walk, profile.Options{Scan: []string{"COUNT", "100"}, Items: true, Bytes: true, Page: func(p *profile.Profile) {
			if p.All.Keys-told >= progressEvery {
				told = p.All.Keys
				r.goOn(say("biggest_so_far", "type", p.All.Longest.Type, "length", p.All.Longest.Length()), int(told), total)
			}
		}})
		r.fail(err)
		return survey{found, c.Engine().Memory(), walk.trips}
	})
}
