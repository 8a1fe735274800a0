package scene_test

import (
	"flag"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"kvtutor/content/text"
	"kvtutor/engine/meter"
	"kvtutor/engine/resp"
	"kvtutor/lessons/scene"
	"kvtutor/lessons/scene/scenetest"
)

// check runs a property on a fixed seed, unless one is asked for.
func check(t *testing.T, property func(*rapid.T, *scenetest.Stage)) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		stage := scenetest.New(t)
		stage.Play(rapid.SampledFrom([]string{"PING", scenetest.Shrunk}).Draw(t, "thresholds"))
		property(t, stage)
	})
}

func said(messages []text.Message) string {
	words, all := text.New(text.English), make([]string, len(messages))
	for i, m := range messages {
		all[i] = words.Say(m)
	}
	return strings.Join(all, "\n")
}

func everything(s *scene.Scene) []text.Message {
	messages := slices.Concat(scene.Describe(s.Data...), scene.Describe(s.XRay...), s.Keys.Describe())
	for i := range s.Frames() {
		messages = append(messages, scene.Describe(s.Frame(i))...)
	}
	return messages
}

func TestBuildingChangesNothing(t *testing.T) {
	commands := scenetest.Commands()
	check(t, func(t *rapid.T, stage *scenetest.Stage) {
		unseen := stage.Engine.Clone()
		for range 30 {
			args := commands.Draw(t, "command")
			stage.Do(args...)
			got, want := stage.Request.Last, unseen.Client(stage.Request.Client).Do(args...)
			if !reflect.DeepEqual(got.Reply, want.Reply) || got.Steps != want.Steps || !reflect.DeepEqual(got.Trace, want.Trace) {
				t.Fatalf("%q went differently on the engine that was looked at", args)
			}
		}
		if !reflect.DeepEqual(stage.Engine.Stats, unseen.Stats) {
			t.Fatalf("looking changed the statistics")
		}
	})
}

func TestScenesAreToldSafelyAndNeverChange(t *testing.T) {
	commands, words := scenetest.Commands(), text.New(text.English)
	untold := regexp.MustCompile(`^[a-z]+\.[a-z_]+$|<no value>`)
	check(t, func(t *rapid.T, stage *scenetest.Stage) {
		var scenes []*scene.Scene
		var told [][]text.Message
		for range 15 {
			s := stage.Do(commands.Draw(t, "command")...)
			scenes, told = append(scenes, s), append(told, everything(s))
			if moves := len(stage.Request.Last.Trace.Moves); s.Frames() < moves {
				t.Fatalf("%d frames for %d moves", s.Frames(), moves)
			}
		}
		for i, s := range scenes {
			if !reflect.DeepEqual(everything(s), told[i]) {
				t.Fatalf("scene %d changed as the engine went on", i)
			}
		}
		for _, m := range told[len(told)-1] {
			if sentence := words.Say(m); untold.MatchString(sentence) || strings.ContainsFunc(sentence, func(r rune) bool { return !unicode.IsGraphic(r) }) {
				t.Fatalf("%s comes out as %q", m.ID, sentence)
			}
		}
	})
}

func live[T any](row scene.Row[T]) (texts []string) {
	for _, c := range row.Cells {
		if !c.Gone {
			texts = append(texts, c.Text)
		}
	}
	return texts
}

func strs(reply resp.Value) (texts []string) {
	for _, item := range reply.Items {
		texts = append(texts, item.Str[:min(len(item.Str), meter.MaxText)])
	}
	return texts
}

// Without what was added, and with what was removed, a list is as it was before.
func TestListMarksLeadBackToTheListBefore(t *testing.T) {
	commands := scenetest.Commands("RPUSH", "LPUSH", "LPOP", "RPOP", "LSET", "LTRIM", "LREM", "LINSERT")
	check(t, func(t *rapid.T, stage *scenetest.Stage) {
		for range 20 {
			args := commands.Draw(t, "command")
			want := strs(stage.Engine.Look(0, "LRANGE", args[1], "0", "-1"))
			list, _ := stage.Do(args...).Data[0].Picture.(scene.List)
			var got []string
			for _, c := range list.Cells {
				if c.Effect == scene.Changed {
					c.Text = c.Detail
				}
				if c.Effect != scene.Added {
					got = append(got, c.Text)
				}
			}
			if now := strs(stage.Engine.Look(0, "LRANGE", args[1], "0", "-1")); !slices.Equal(got, want) || !slices.Equal(live(list.Row), now) {
				t.Fatalf("%q on %q is drawn as %+v", args, want, list.Cells)
			}
		}
	})
}

// Each sentence of a replay is about what its picture has at that place, at that moment.
func TestFramesShowTheStructureAsItWas(t *testing.T) {
	commands, checked := scenetest.Commands("Z", "H", "S", "L", "R", "DEL", "MSET"), map[meter.Structure]int{}
	check(t, func(t *rapid.T, stage *scenetest.Stage) {
		for range 25 {
			args := commands.Draw(t, "command")
			s, trace := stage.Do(args...), stage.Request.Last.Trace
			// A command that makes a value anew, or converts it, leaves nothing to run backwards.
			if len(trace.Conversions) > 0 || strings.HasSuffix(args[0], "STORE") || slices.Contains([]string{"SORT", "RENAME", "SPOP"}, args[0]) {
				continue
			}
			// Of a run that is removed at once, the trace names only the first, so the rest are folded.
			folds := slices.ContainsFunc(trace.Moves, func(m meter.Move) bool { return m.Op == meter.Remove && m.Count > 1 })
			for i, m := range trace.Moves {
				if got, ok := textAt(s.Frame(i).Picture, m); ok && (got != "" || !folds) {
					if checked[m.Structure]++; got != m.Text {
						t.Fatalf("%q, move %+v: the picture has %q there", args, m, got)
					}
				}
			}
		}
	})
	for _, structure := range []meter.Structure{meter.Dict, meter.Listpack, meter.Intset, meter.Skiplist} {
		if checked[structure] == 0 && !t.Failed() {
			t.Errorf("no move of structure %d was checked", structure)
		}
	}
}

func cellAt[T any](row scene.Row[T], at int) (c scene.Cell[T]) {
	if i := slices.IndexFunc(row.Cells, func(c scene.Cell[T]) bool { return c.At == at && !c.Gone }); i >= 0 {
		c = row.Cells[i]
	}
	return c
}

func textAt(picture scene.Picture, m meter.Move) (string, bool) {
	if m.Op != meter.Found && m.Op != meter.Probe && m.Op != meter.Insert {
		return "", false
	}
	switch p := picture.(type) {
	case scene.Listpack:
		return cellAt(p.Row, m.At).Text, true
	case scene.Intset:
		return cellAt(p.Row, m.At).Text, true
	case scene.Skiplist:
		return cellAt(p.Row, m.To).Text, true
	case scene.Table:
		if m.Level >= len(p.Sides) || p.Scan != nil {
			return "", false
		}
		chain := slices.DeleteFunc(cellAt(p.Sides[m.Level], m.At).Detail.Chain, func(l scene.Link) bool { return l.Left || l.Effect == scene.Removed })
		if m.To >= len(chain) {
			return "(nothing)", true
		}
		return chain[m.To].Text, true
	}
	return "", false
}

func TestSceneSizeDoesNotGrowWithTheData(t *testing.T) {
	for kind, command := range map[string]string{
		"list big": "LRANGE big 0 -1", "hash big": "HGETALL big", "set big": "SMEMBERS big",
		"zset big": "ZRANGE big 0 -1", "stream big": "XRANGE big - + COUNT 900", "keys": "SCAN 0 COUNT 900",
	} {
		var allocations [2]float64
		for i, n := range []int{3000, 60000} {
			stage := scenetest.New(t)
			stage.Play("CONFIG SET list-max-listpack-size 4", fmt.Sprint(":fill ", kind, " ", n), command)
			allocations[i] = testing.AllocsPerRun(1, func() { stage.Scene() })
		}
		if allocations[1] > 1.5*allocations[0] {
			t.Errorf("%s: %v allocations, and %v with twenty times the data", command, allocations[0], allocations[1])
		}
	}
}

func TestScanShowsTheBucketsDone(t *testing.T) {
	stage := scenetest.New(t)
	stage.Play(":fill keys 100")
	for cursor, read := "0", 0; ; {
		table := stage.Do("SCAN", cursor).XRay[0].Picture.(scene.Table)
		last := stage.Request.Last
		read, cursor = read+int(last.Steps[meter.Bucket]), last.Reply.Items[0].Str
		if scan := table.Scan; scan.Done != read || strconv.FormatUint(scan.Cursor, 10) != cursor {
			t.Fatalf("after %d buckets and at cursor %s, the picture has %+v", read, cursor, scan)
		}
		if cursor == "0" {
			return
		}
	}
}

func TestScrollStaysWithinTheValue(t *testing.T) {
	stage := scenetest.New(t)
	stage.Play(":fill zset big 1000", "ZSCORE big m400")
	for asked, want := range map[int]int{5: 5, 5000: 599, -5000: -400} {
		s := stage.Play(fmt.Sprint(":scroll ", asked))
		if focus := s.Data[0].Picture.(scene.Ranking).Focus; focus != 400+want || s.Scroll != want {
			t.Errorf("scrolling by %d gives focus %d and scroll %d", asked, focus, s.Scroll)
		}
	}
}

func TestKeyListFollowsALargeDatabase(t *testing.T) {
	stage := scenetest.New(t)
	stage.Play(":fill keys 5000", "SET rare 1", "DEL key:0", "GET rare")
	want := `The database has 5,000 keys.
About 5,000 keys start with "key:".
"key:1" is a string of 7 bytes, stored as embstr, with no TTL.`
	if got := said(stage.Scene().Keys.Describe()); !strings.HasPrefix(got, want) || !strings.Contains(got, `"rare" is a string`) {
		t.Errorf("got\n%s", got)
	}
	for search, want := range map[string]int{"key:499": 11, "*:49?": 10, "key": scene.MostMatches, "nothing": 0} {
		if got := stage.Play(":keys " + search).Keys.Matches; got != want {
			t.Errorf("%q finds %d keys, not %d", search, got, want)
		}
	}
}

func TestDescribe(t *testing.T) {
	stage := scenetest.New(t)
	s := stage.Play("ZADD board 10 amy 25 bo", "EXPIRE board 60", ":wait 19s", "ZINCRBY board 20 amy")
	want := `"board" is a zset of 2 members, stored as listpack. It expires in 41s.
Rank 0 is "bo", with score 25.
Just changed. Rank 1 is "amy", with score 30. It had rank 0 and score 10.`
	if got := said(scene.Describe(s.Data...)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if !s.Ticking() || stage.Play("PERSIST board").Ticking() {
		t.Error("a scene should tick just while it shows a TTL")
	}
}

func TestARehashStaysInViewAfterIdleTimeEndsIt(t *testing.T) {
	stage := scenetest.New(t)
	tables := func(s *scene.Scene) (sides int) {
		for _, p := range s.XRay {
			if table, ok := p.Picture.(scene.Table); ok {
				sides += len(table.Sides)
			}
		}
		return sides
	}
	if got := tables(stage.Play("MSET a 1 b 1 c 1 d 1", "SET e 1", ":wait 1s")); got != 2 || stage.Engine.DB(0).Rehashing() {
		t.Errorf("%d tables are drawn after the rehash has ended, not the 2 that the command left", got)
	}
	if got := tables(stage.Play("GET e")); got != 1 {
		t.Errorf("%d tables are drawn after the next command", got)
	}
}

func TestASampledCountClaimsNoMoreFiguresThanItHas(t *testing.T) {
	keys := scenetest.New(t).Play(":repeat 500 SET order:{i} 1", ":repeat 5000 SET login:{i} 1").Keys
	counts := map[string]int{}
	for _, row := range keys.Rows {
		counts[row.Prefix] = row.Count
	}
	if counts["order:"] != 500 || counts["login:"] != 5000 {
		t.Errorf("got %v", counts)
	}
}
