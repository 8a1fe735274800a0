package engine_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"kvtutor/engine"
)

func TestLoadListLeavesWhatRPUSHWould(t *testing.T) {
	element := rapid.OneOf(rapid.StringMatching(`-?[0-9]{1,12}`), rapid.StringN(0, 80, 80))
	rapid.Check(t, func(t *rapid.T) {
		loaded, pushed := engine.New(engine.Options{}), engine.New(engine.Options{})
		limit := rapid.SampledFrom([]string{"-2", "4"}).Draw(t, "limit")
		loaded.Connect().Do("CONFIG", "SET", "list-max-listpack-size", limit)
		client := pushed.Connect()
		client.Do("CONFIG", "SET", "list-max-listpack-size", limit)
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 1, 5).Draw(t, "keys") {
			elements := rapid.SliceOfN(element, 1, 12).Draw(t, "elements")
			if err := loaded.LoadList(0, key, elements); err != nil {
				t.Fatal(err)
			}
			client.Do(append([]string{"RPUSH", key}, elements...)...)
			if loaded.Describe(0, key) != pushed.Describe(0, key) ||
				!reflect.DeepEqual(loaded.Look(0, "LRANGE", key, "0", "-1"), pushed.Look(0, "LRANGE", key, "0", "-1")) {
				t.Fatalf("%s is %+v, not %+v", key, loaded.Describe(0, key), pushed.Describe(0, key))
			}
		}
	})
}

// Only a command that is not traced takes the quick way to push.
func TestAPushCostsTheSameTracedOrNot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		traced, quick := engine.New(engine.Options{}).Connect(), engine.New(engine.Options{}).Connect()
		for _, elements := range rapid.SliceOfN(rapid.SliceOfN(rapid.StringN(0, 200, 200), 1, 9), 1, 4).Draw(t, "pushes") {
			args := append([]string{"RPUSH", "k"}, elements...)
			if quick.Run(args); traced.Do(args...).Steps != quick.Steps() {
				t.Fatalf("%v against %v", traced.Steps(), quick.Steps())
			}
		}
	})
}
