package scene

import (
	"math"
	"strconv"
	"strings"

	"kvtutor/engine/ds/geohash"
)

// Search is the area that a GEOSEARCH looked in.
type Search struct {
	Centre  geohash.Point
	Outline []geohash.Point
}

// searchIn reads the area from the last command, if that was a GEOSEARCH of this key.
func (b *build) searchIn(key string) *Search {
	args := b.last.Args
	if !b.ran("geosearch") || args[1] != key {
		return nil
	}
	// The engine has accepted the line, so each option has its numbers.
	number := func(at int) float64 {
		f, _ := strconv.ParseFloat(args[at], 64)
		return f
	}
	metres := func(at int) float64 {
		return map[string]float64{"m": 1, "km": 1000, "mi": 1609.34, "ft": 0.3048}[strings.ToLower(args[at])]
	}
	var centre geohash.Point
	var east, north float64 // from the centre to the edge, in metres
	round := false
	for at := 2; at < len(args); at++ {
		switch strings.ToLower(args[at]) {
		case "frommember":
			at++
			score, _ := strconv.ParseFloat(b.engine.Look(b.request.DB, "ZSCORE", key, args[at]).Plain().Str, 64)
			centre = geohash.Decode(score)
		case "fromlonlat":
			centre = geohash.Point{Lon: number(at + 1), Lat: number(at + 2)}
		case "byradius":
			east, north, round = number(at+1)*metres(at+2), number(at+1)*metres(at+2), true
		case "bybox":
			east, north = number(at+1)*metres(at+3)/2, number(at+2)*metres(at+3)/2
		}
	}
	return &Search{centre, outline(centre, east, north, round)}
}

// outline traces an ellipse or a box, as if the ground were flat. It leaves out what would be off the globe.
func outline(centre geohash.Point, east, north float64, round bool) (points []geohash.Point) {
	const many = 96
	degree := geohash.Distance(geohash.Point{}, geohash.Point{Lat: 1})
	for i := range many {
		y, x := math.Sincos(2 * math.Pi * float64(i) / many)
		if reach := max(math.Abs(x), math.Abs(y)); !round {
			x, y = x/reach, y/reach
		}
		lat := centre.Lat + y*north/degree
		lon := centre.Lon + x*east/degree/math.Cos(lat*math.Pi/180)
		if math.Abs(lat) < 90 && math.Abs(lon) <= 180 {
			points = append(points, geohash.Point{Lon: lon, Lat: lat})
		}
	}
	return points
}
