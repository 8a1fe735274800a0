// Package geohash turns a place on Earth into one number, so that a sorted set
// can find what lies near a point.
//
// Halve the map by longitude, then by latitude, 26 times over, and write down
// which half the point was in each time. That gives 52 bits, which a score
// holds exactly. The points of one cell share a prefix, so at any depth a cell
// is one range of scores:
//
//	depth 1  ┌────┬────┐    depth 2, inside 10  ┌──────┬──────┐
//	         │ 01 │ 11 │                        │ 1001 │ 1011 │
//	         ├────┼────┤                        ├──────┼──────┤
//	         │ 00 │ 10 │                        │ 1000 │ 1010 │
//	         └────┴────┘                        └──────┴──────┘
//
// The hard case is that two neighbours can lie on opposite sides of a border
// and share no prefix. So a search reads the centre's cell and the eight around
// it, at a depth where they cover its shape, and measures each point it finds.
//
// Limits: the Earth is a sphere here, which is off by up to 0.5%. A stored point
// moves to the middle of its cell, by up to 0.34 m. The poles are off the map.
// About one distance in 600 differs from Redis's in its last digit of 17, which
// only STOREDIST shows.
//
// Every product is converted before it is added, which keeps the compiler from
// fusing the two and rounding differently on some processors.
package geohash

import "math"

// The edges of the map, in degrees. They make a Mercator map square.
const (
	MaxLon = 180
	MaxLat = 85.05112878
)

const maxDepth = 26

// Point is a place, in degrees.
type Point struct{ Lon, Lat float64 }

// OnMap reports whether p can be stored.
func (p Point) OnMap() bool { return math.Abs(p.Lon) <= MaxLon && math.Abs(p.Lat) <= MaxLat }

// Score is the number that stands for a point on the map.
func (p Point) Score() float64 { return float64(cellAt(p, MaxLat, maxDepth).bits()) }

// Decode returns the middle of the cell that a score names. Any score gives a
// point on the map, since ZADD can store what it likes beside real places.
func Decode(score float64) Point {
	bits := truncate(score)
	low, high := Cell{x: gather(bits >> 1), y: gather(bits), depth: maxDepth}.Corners()
	return Point{
		Lon: min(max((low.Lon+high.Lon)/2, -MaxLon), MaxLon),
		Lat: min(max((low.Lat+high.Lat)/2, -MaxLat), MaxLat),
	}
}

// truncate converts as Redis does on x86-64. Go leaves the answer for a number
// out of range to the processor.
func truncate(score float64) uint64 {
	switch {
	case score >= 1<<64:
		return 0
	case score >= 0:
		return uint64(score)
	default:
		return uint64(int64(max(score, math.MinInt64)))
	}
}

// Text is the standard 11-letter geohash, whose map reaches the poles. The last
// letter is always 0, for lack of bits.
func (p Point) Text() string {
	const alphabet = "0123456789bcdefghjkmnpqrstuvwxyz"
	bits, text := cellAt(p, 90, maxDepth).bits(), []byte("00000000000")
	for i := range len(text) - 1 {
		text[i] = alphabet[bits>>(2*maxDepth-5*(i+1))&31]
	}
	return string(text)
}

// Cell is a rectangle of the map after depth halvings each way.
type Cell struct {
	x, y  uint32 // from the south-west; the map's very edge is one past the last cell
	depth int
}

func cellAt(p Point, maxLat float64, depth int) Cell {
	index := func(degrees, edge float64) uint32 {
		return uint32(math.Ldexp((degrees+edge)/(edge+edge), depth))
	}
	return Cell{index(p.Lon, MaxLon), index(p.Lat, maxLat), depth}
}

func (c Cell) bits() uint64 { return spread(c.x)<<1 | spread(c.y) }

// Scores is the range that the cell's points have: low is in it, and high is not.
func (c Cell) Scores() (low, high float64) {
	shift := 2 * (maxDepth - c.depth)
	return float64(c.bits() << shift), float64((c.bits() + 1) << shift)
}

// Corners are the cell's south-west and north-east corners.
func (c Cell) Corners() (low, high Point) {
	border := func(index uint32, edge float64) float64 {
		return float64(math.Ldexp(float64(index), -c.depth)*(edge+edge)) - edge
	}
	return Point{border(c.x, MaxLon), border(c.y, MaxLat)}, Point{border(c.x+1, MaxLon), border(c.y+1, MaxLat)}
}

// neighbour is the cell so far east and north. The map wraps around.
func (c Cell) neighbour(east, north int) Cell {
	move := func(index uint32, by int) uint32 {
		if by == 0 {
			return index
		}
		return (index + uint32(by)) & (1<<c.depth - 1)
	}
	return Cell{move(c.x, east), move(c.y, north), c.depth}
}

// spread moves bit i to bit 2i, by halves: abcd → ab··cd → a·b·c·d.
func spread(n uint32) uint64 {
	bits := uint64(n)
	for width := 16; width > 0; width /= 2 {
		bits = (bits | bits<<width) & stripes(width)
	}
	return bits
}

// gather undoes spread, dropping the odd bits.
func gather(bits uint64) uint32 {
	for width := 1; width <= 16; width *= 2 {
		bits &= stripes(width)
		bits |= bits >> width
	}
	return uint32(bits)
}

// stripes is runs of width ones and width zeros in turn, ones lowest.
func stripes(width int) uint64 { return math.MaxUint64 / (1<<width + 1) }
