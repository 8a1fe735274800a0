package geohash

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func anyPoint(random *rand.Rand, maxLat float64) Point {
	return Point{(2*random.Float64() - 1) * MaxLon, (2*random.Float64() - 1) * maxLat}
}

// The figures are Redis 8.8.0's.
func TestPalermo(t *testing.T) {
	score := Point{13.361389, 38.115556}.Score()
	if score != 3479099956230698 {
		t.Errorf("score = %.0f", score)
	}
	p := Decode(score)
	if p != (Point{13.361389338970184, 38.1155563954963}) || p.Text() != "sqc8b49rny0" {
		t.Errorf("decoded to %v, %s", p, p.Text())
	}
}

func TestAStoredPointBarelyMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		p := anyPoint(random, MaxLat)
		stored := Decode(p.Score())
		if d := Distance(p, stored); d > 0.34 || stored.Score() != p.Score() {
			t.Fatalf("%v became %v, %v m away", p, stored, d)
		}
	}
}

func TestAnyScoreIsOnTheMap(t *testing.T) {
	for _, score := range []float64{-1, 0.5, 1 << 52, 1 << 63, 1e30, -1e30, math.Inf(1), math.Inf(-1)} {
		if p := Decode(score); !p.OnMap() {
			t.Errorf("%v decoded to %v", score, p)
		}
	}
}

func TestCellsCoverTheShape(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	held := 0
	for i := range 2000 {
		centre, size := anyPoint(random, 60), math.Pow(10, 6*random.Float64())
		shape := Circle(centre, size, 1)
		if i%2 == 0 {
			shape = Box(centre, 2*size, size, 1)
		}
		cells := shape.Cells()
		for range 20 {
			off, scale := anyPoint(random, MaxLon), size/1e7
			score := Point{math.Remainder(centre.Lon+off.Lon*scale, 360), centre.Lat + off.Lat*scale}.Score()
			if _, inside := shape.Holds(Decode(score)); !inside {
				continue
			}
			held++
			if !slices.ContainsFunc(cells, func(c Cell) bool {
				low, high := c.Scores()
				return low <= score && score < high
			}) {
				t.Fatalf("no cell of %+v has %v", shape, Decode(score))
			}
		}
	}
	if held < 2000 {
		t.Errorf("only %d points fell inside", held)
	}
}

func precise(x float64) *big.Float { return big.NewFloat(x).SetPrec(200) }

// taylor is the sine (power 1) or cosine (power 0) to far more bits than a float has.
func taylor(x *big.Float, power int) *big.Float {
	term := precise(1)
	if power == 1 {
		term.Set(x)
	}
	sum := precise(0)
	for n := power; n < 70; n += 2 {
		sum.Add(sum, term)
		term.Mul(term, x).Mul(term, x).Quo(term, precise(float64(-(n+1)*(n+2))))
	}
	return sum
}

func TestTrigonometryGivesTheNearestFloat(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 1000 {
		fraction := math.Ldexp(random.Float64(), -max(i%40-25, 0))
		x := (1 - 2*float64(i%2)) * math.Pi * fraction
		if want, _ := taylor(precise(x), 1).Float64(); sin(x) != want {
			t.Errorf("sin(%v) = %v, want %v", x, sin(x), want)
		}
		if want, _ := taylor(precise(x), 0).Float64(); cos(x) != want {
			t.Errorf("cos(%v) = %v, want %v", x, cos(x), want)
		}
		// The true angle lies between the midpoints to the floats on either side.
		angle := asin(fraction)
		for _, side := range []int{-1, 1} {
			mid := precise(math.Nextafter(angle, math.Inf(side)))
			mid.Add(mid, precise(angle)).Quo(mid, precise(2))
			if taylor(mid, 1).Cmp(precise(fraction)) != side {
				t.Errorf("asin(%v) = %v is not the nearest", fraction, angle)
			}
		}
	}
}
