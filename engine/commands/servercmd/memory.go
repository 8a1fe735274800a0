package servercmd

import (
	"fmt"
	"slices"

	"kvtutor/engine/commands/arg"
	"kvtutor/engine/core"
	"kvtutor/engine/resp"
)

// memoryUsage ignores SAMPLES, since each value keeps its own total.
func memoryUsage(c *core.Call) (resp.Value, error) {
	for pair := range slices.Chunk(c.Args[3:], 2) {
		if len(pair) < 2 || !arg.Is(pair[0], "samples") {
			return resp.Value{}, arg.ErrSyntax
		}
		samples, err := arg.Int(pair[1])
		if err == nil && samples < 0 {
			err = arg.ErrSyntax
		}
		if err != nil {
			return resp.Value{}, err
		}
	}
	r := c.Find(c.Args[2], core.ForPeek)
	if r == 0 {
		return resp.Null(), nil
	}
	return resp.Int(c.DB().Usage(r)), nil
}

// memoryShares divides up the modelled memory.
type memoryShares struct{ used, peak, overhead, keys int64 }

func sharesOf(e *core.Engine) memoryShares {
	m := memoryShares{used: e.Memory(), overhead: core.BaseMemory}
	m.peak = max(m.used, e.Stats.PeakMemory)
	for index := range core.Databases {
		keys, deadlines := e.DB(index).Overhead()
		m.overhead, m.keys = m.overhead+keys+deadlines, m.keys+int64(e.DB(index).Len())
	}
	return m
}

func (m memoryShares) dataset() int64 { return m.used - m.overhead }

func (m memoryShares) datasetPercent() float64 { return percent(m.dataset(), m.used-core.BaseMemory) }

func percent(part, whole int64) float64 { return float64(part*100) / float64(max(whole, 1)) }

func memoryStats(c *core.Call) (resp.Value, error) {
	m := sharesOf(c.Engine)
	items := []resp.Value{
		resp.Bulk("peak.allocated"), resp.Int(m.peak),
		resp.Bulk("total.allocated"), resp.Int(m.used),
		resp.Bulk("startup.allocated"), resp.Int(core.BaseMemory),
	}
	for index := range core.Databases {
		if db := c.Engine.DB(index); db.Len() > 0 {
			keys, deadlines := db.Overhead()
			items = append(items, resp.Bulk(fmt.Sprint("db.", index)), resp.Map(
				resp.Bulk("overhead.hashtable.main"), resp.Int(keys), resp.Bulk("overhead.hashtable.expires"), resp.Int(deadlines)))
		}
	}
	return resp.Map(append(items,
		resp.Bulk("overhead.total"), resp.Int(m.overhead),
		resp.Bulk("keys.count"), resp.Int(m.keys),
		resp.Bulk("keys.bytes-per-key"), resp.Int((m.used-core.BaseMemory)/max(m.keys, 1)),
		resp.Bulk("dataset.bytes"), resp.Int(m.dataset()),
		resp.Bulk("dataset.percentage"), resp.Double(m.datasetPercent()),
		resp.Bulk("peak.percentage"), resp.Double(percent(m.used, m.peak)),
	)...), nil
}

// memoryDoctor makes the one check of Redis's that needs no real allocator.
func memoryDoctor(c *core.Call) (resp.Value, error) {
	m := sharesOf(c.Engine)
	finding := "Nothing stands out."
	if m.peak > m.used*3/2 {
		finding = "The peak is over 1.5 times that, so a real server would probably still hold freed pages."
	}
	return resp.Text(fmt.Sprintf("Modelled memory is %s, with a peak of %s. %s\n", human(m.used), human(m.peak), finding)), nil
}

// Modelled memory has no free pages to give back.
func memoryPurge(*core.Call) (resp.Value, error) { return resp.OK(), nil }

// human writes a size as INFO does.
func human(bytes int64) string {
	if bytes < 1024 {
		return fmt.Sprint(bytes, "B")
	}
	size, units := float64(bytes)/1024, "KMGTP"
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	return fmt.Sprintf("%.2f%c", size, units[0])
}
