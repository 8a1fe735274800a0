package lab_test

import (
	"runtime"
	"testing"

	"kvtutor/lessons/lab"
)

func BenchmarkMillionRequests(b *testing.B) {
	for _, items := range []string{"5k", "100k"} {
		for _, policy := range []string{"allkeys-lru", "allkeys-lfu", "allkeys-random"} {
			b.Run(items+"/"+policy, func(b *testing.B) {
				x := open(b, "pareto requests 1m items "+items+" policy "+policy)
				for b.Loop() {
					if _, err := (lab.Bench{}).Summary(b.Context(), x); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkShop reports all the memory that Go has had from the system, which bounds what was resident.
func BenchmarkShop(b *testing.B) {
	for _, keys := range []string{"1.11m", "11.1m"} {
		b.Run(keys, func(b *testing.B) {
			x := open(b, "bigkeys keys "+keys)
			for b.Loop() {
				if _, err := (lab.Bench{Alone: true}).Summary(b.Context(), x); err != nil {
					b.Fatal(err)
				}
			}
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			b.ReportMetric(float64(stats.Sys)/1e9, "peak-GB")
		})
	}
}
