package geohash

import "math"

// In metres.
const (
	earthRadius = 6372797.560856
	halfEquator = 20037726.37
)

const degree = float64(math.Pi) / 180

func radians(degrees float64) float64 { return float64(degrees * degree) }

// Distance is the way between two points along the surface, in metres, by the
// haversine formula.
func Distance(a, b Point) float64 {
	across := sin((radians(b.Lon) - radians(a.Lon)) / 2)
	if across == 0 {
		return northing(a, b)
	}
	latA, latB := radians(a.Lat), radians(b.Lat)
	up := sin((latB - latA) / 2)
	haversine := float64(up*up) + float64(cos(latA)*cos(latB)*across*across)
	return float64(2 * earthRadius * asin(math.Sqrt(min(haversine, 1))))
}

// northing is the way between two points' latitudes.
func northing(a, b Point) float64 {
	return float64(earthRadius * math.Abs(radians(b.Lat)-radians(a.Lat)))
}

// Shape is a part of the map to search.
type Shape struct {
	centre       Point
	box          bool
	east, north  float64 // metres from the centre to the edge
	farthestEdge float64
}

// Circle holds the points within a radius, given in units of so many metres.
func Circle(centre Point, radius, unit float64) Shape {
	metres := float64(radius * unit)
	return Shape{centre: centre, east: metres, north: metres, farthestEdge: metres}
}

// Box holds the points within half a height north or south of its centre, and
// half a width east or west, given in units of so many metres.
func Box(centre Point, width, height, unit float64) Shape {
	east, north := float64(width/2), float64(height/2)
	corner := math.Sqrt(float64(east*east) + float64(north*north))
	return Shape{centre: centre, box: true, east: east * unit, north: north * unit, farthestEdge: corner * unit}
}

// Holds reports whether p is in the shape and, if so, its distance from the centre.
func (s Shape) Holds(p Point) (metres float64, inside bool) {
	if s.box && (northing(p, s.centre) > s.north || Distance(p, Point{s.centre.Lon, p.Lat}) > s.east) {
		return 0, false
	}
	metres = Distance(s.centre, p)
	return metres, s.box || metres <= s.farthestEdge
}

// depth guesses how often the map can be halved before nine cells are smaller
// than the shape. Cells get narrow towards the poles.
func (s Shape) depth() int {
	if s.farthestEdge == 0 {
		return maxDepth
	}
	depth := -1
	for reach := s.farthestEdge; reach < halfEquator; reach *= 2 {
		depth++
	}
	switch lat := math.Abs(s.centre.Lat); {
	case lat > 80:
		depth -= 2
	case lat > 66:
		depth--
	}
	return min(max(depth, 1), maxDepth)
}

// bounds are the corners of a rectangle around the shape, which is widest in
// degrees on the side nearer the pole.
func (s Shape) bounds() (low, high Point) {
	c := s.centre
	north := s.north / earthRadius / degree
	east := s.east / earthRadius / cos(radians(math.Abs(c.Lat)+north)) / degree
	return Point{c.Lon - east, c.Lat - north}, Point{c.Lon + east, c.Lat + north}
}

// Cells lists the cells to read, in the order that Redis reads them.
func (s Shape) Cells() []Cell {
	home := cellAt(s.centre, MaxLat, s.depth())
	var low, high Point
	if home.depth > 1 {
		if low, high = s.bounds(); !home.surrounds(low, high) {
			home = cellAt(s.centre, MaxLat, home.depth-1)
		}
	}
	homeLow, homeHigh := home.Corners()
	cells := make([]Cell, 0, 9)
	for _, to := range [...]struct{ east, north int }{{0, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		beyondShape := to.north < 0 && homeLow.Lat < low.Lat || to.north > 0 && homeHigh.Lat > high.Lat ||
			to.east < 0 && homeLow.Lon < low.Lon || to.east > 0 && homeHigh.Lon > high.Lon
		if home.depth > 1 && beyondShape {
			continue
		}
		// On a map of four cells, both ways round lead to the same one.
		if cell := home.neighbour(to.east, to.north); len(cells) < 2 || cell != cells[len(cells)-1] {
			cells = append(cells, cell)
		}
	}
	return cells
}

// surrounds reports whether c's neighbours reach a rectangle's four sides.
func (c Cell) surrounds(low, high Point) bool {
	southWest, _ := c.neighbour(-1, -1).Corners()
	_, northEast := c.neighbour(1, 1).Corners()
	return southWest.Lon <= low.Lon && southWest.Lat <= low.Lat && northEast.Lon >= high.Lon && northEast.Lat >= high.Lat
}
