// Package geocmd holds the geo commands. They work on ordinary sorted sets whose
// scores are geohashes.
package geocmd

import (
	"cmp"
	"math"
	"strconv"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/commands/zsetcmd"
	"kvtutor/engine/core"
	"kvtutor/engine/ds/geohash"
	"kvtutor/engine/resp"
	"kvtutor/engine/value"
)

// Handlers returns the group's commands.
func Handlers() core.Handlers {
	return core.Handlers{
		"geoadd":               geoadd,
		"geodist":              geodist,
		"geohash":              describe(resp.Null(), func(p geohash.Point) resp.Value { return resp.Bulk(p.Text()) }),
		"geopos":               describe(resp.NullArray(), position),
		"geosearch":            spelling{form: named}.search,
		"geosearchstore":       spelling{form: named, stores: true}.search,
		"georadius":            spelling{form: aroundPoint, stores: true}.search,
		"georadius_ro":         spelling{form: aroundPoint}.search,
		"georadiusbymember":    spelling{form: aroundMember, stores: true}.search,
		"georadiusbymember_ro": spelling{form: aroundMember}.search,
	}
}

const errUnit = resp.Error("ERR unsupported unit provided. please use M, KM, FT, MI")

func metresIn(unit string) (float64, error) {
	switch arg.Keyword(unit) {
	case "m":
		return 1, nil
	case "km":
		return 1000, nil
	case "ft":
		return 0.3048, nil
	case "mi":
		return 1609.34, nil
	default:
		return 0, errUnit
	}
}

func parsePoint(lonWord, latWord string) (geohash.Point, error) {
	lon, lonErr := arg.Float(lonWord)
	lat, latErr := arg.Float(latWord)
	p, err := geohash.Point{Lon: lon, Lat: lat}, cmp.Or(lonErr, latErr)
	if err == nil && !p.OnMap() {
		err = resp.Error("ERR invalid longitude,latitude pair " + sixPlaces(lon) + "," + sixPlaces(lat))
	}
	return p, err
}

func sixPlaces(f float64) string {
	if math.IsInf(f, 0) {
		return resp.FormatDouble(f)
	}
	return strconv.FormatFloat(f, 'f', 6, 64)
}

func position(p geohash.Point) resp.Value { return resp.Array(resp.Double(p.Lon), resp.Double(p.Lat)) }

// distance has four decimal places. Redis scales before it rounds.
func distance(d float64) resp.Value {
	return resp.Bulk(strconv.FormatFloat(math.RoundToEven(d*1e4)/1e4, 'f', 4, 64))
}

func locate(z *value.ZSet, member string) (geohash.Point, bool) {
	score, found := z.Score(member)
	return geohash.Decode(score), found
}

func geoadd(c *core.Call) (resp.Value, error) {
	var o zsetcmd.AddOptions
	words := c.Args[2:]
options:
	for ; len(words) > 0; words = words[1:] {
		switch arg.Keyword(words[0]) {
		case "nx":
			o.OnlyNew = true
		case "xx":
			o.OnlyExisting = true
		case "ch":
			o.CountChanged = true
		default:
			break options
		}
	}
	if len(words) == 0 || len(words)%3 != 0 || o.OnlyNew && o.OnlyExisting {
		return resp.Value{}, arg.ErrSyntax
	}
	entries := make([]value.ZEntry, 0, len(words)/3)
	for ; len(words) > 0; words = words[3:] {
		p, err := parsePoint(words[0], words[1])
		if err != nil {
			return resp.Value{}, err
		}
		entries = append(entries, value.ZEntry{Member: words[2], Score: p.Score()})
	}
	return zsetcmd.Add(c, c.Args[1], entries, o)
}

func geodist(c *core.Call) (_ resp.Value, err error) {
	unit := 1.0
	if len(c.Args) > 5 {
		return resp.Value{}, arg.ErrSyntax
	}
	if len(c.Args) == 5 {
		if unit, err = metresIn(c.Args[4]); err != nil {
			return resp.Value{}, err
		}
	}
	z, err := core.Read[*value.ZSet](c, c.Args[1])
	if from, found := locate(z, c.Args[2]); found {
		if to, found := locate(z, c.Args[3]); found {
			return distance(geohash.Distance(from, to) / unit), nil
		}
	}
	return resp.Null(), err
}

// describe makes a command that says one thing about each member named.
func describe(missing resp.Value, reply func(geohash.Point) resp.Value) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		z, err := core.Read[*value.ZSet](c, c.Args[1])
		items := make([]resp.Value, len(c.Args)-2)
		for i, member := range c.Args[2:] {
			items[i] = missing
			if p, found := locate(z, member); found {
				items[i] = reply(p)
			}
		}
		return resp.Array(items...), err
	}
}
