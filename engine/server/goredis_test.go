package server

import (
	"errors"
	"reflect"
	"strconv"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"

	"kvtutor/engine"
)

func TestGoRedis(t *testing.T) {
	stories := map[string]func(*testing.T, *redis.Client){
		"types": usesTypes, "scan": scansAll, "watch": racesWithWatch, "pubsub": subscribes, "script": runsScript,
	}
	for _, protocol := range []int{2, 3} {
		for name, story := range stories {
			t.Run(name+"/RESP"+strconv.Itoa(protocol), func(t *testing.T) {
				addr := start(t, engine.Options{Password: "sesame"}).addr
				client := redis.NewClient(&redis.Options{Addr: addr, Protocol: protocol, Password: "sesame", DB: 3, ReadTimeout: stuck})
				defer client.Close()
				story(t, client)
			})
		}
	}
}

func gives[T any](t *testing.T, cmd interface{ Result() (T, error) }, want T) {
	t.Helper()
	if got, err := cmd.Result(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v: want %v", cmd, want)
	}
}

func usesTypes(t *testing.T, client *redis.Client) {
	ctx := t.Context()
	if err := client.Get(ctx, "none").Err(); !errors.Is(err, redis.Nil) {
		t.Errorf("a missing key gave %v", err)
	}
	gives(t, client.HSet(ctx, "user", "name", "Ann"), 1)
	gives(t, client.HGetAll(ctx, "user"), map[string]string{"name": "Ann"})
	gives(t, client.ZAdd(ctx, "board", redis.Z{Score: 1.5, Member: "Ann"}), 1)
	gives(t, client.ZRangeWithScores(ctx, "board", 0, -1), []redis.Z{{Score: 1.5, Member: "Ann"}})
	gives(t, client.XAdd(ctx, &redis.XAddArgs{Stream: "log", ID: "1-1", Values: []string{"a", "b"}}), "1-1")
	gives(t, client.XRead(ctx, &redis.XReadArgs{Streams: []string{"log", "0"}}),
		[]redis.XStream{{Stream: "log", Messages: []redis.XMessage{{ID: "1-1", Values: map[string]any{"a": "b"}}}}})
}

func scansAll(t *testing.T, client *redis.Client) {
	const keys = 5000
	ctx, pipeline := t.Context(), client.Pipeline()
	for i := range keys {
		pipeline.Set(ctx, "key:"+strconv.Itoa(i), i, 0)
	}
	if _, err := pipeline.Exec(ctx); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for key := range client.Scan(ctx, 0, "key:*", 100).Iterator().Vals(ctx) {
		seen[key] = true
	}
	if len(seen) != keys {
		t.Errorf("found %d of %d keys", len(seen), keys)
	}
}

func racesWithWatch(t *testing.T, client *redis.Client) {
	const rivals, each = 4, 25
	ctx := t.Context()
	increment := func(tx *redis.Tx) error {
		n, _ := tx.Get(ctx, "n").Int() // 0 while missing
		_, err := tx.TxPipelined(ctx, func(p redis.Pipeliner) error { return p.Set(ctx, "n", n+1, 0).Err() })
		return err
	}
	var racing sync.WaitGroup
	for range rivals {
		racing.Go(func() {
			for done := 0; done < each; {
				if err := client.Watch(ctx, increment, "n"); err == nil {
					done++
				} else if !errors.Is(err, redis.TxFailedErr) {
					t.Error(err)
					return
				}
			}
		})
	}
	racing.Wait()
	gives(t, client.Get(ctx, "n"), strconv.Itoa(rivals*each))
}

func subscribes(t *testing.T, client *redis.Client) {
	ctx := t.Context()
	subscription := client.PSubscribe(ctx, "news.*")
	defer subscription.Close()
	if _, err := subscription.Receive(ctx); err != nil {
		t.Fatal(err)
	}
	gives(t, client.Publish(ctx, "news.sport", "goal"), 1)
	if got, err := subscription.ReceiveMessage(ctx); err != nil || got.Channel != "news.sport" || got.Payload != "goal" {
		t.Errorf("got %v, %v", got, err)
	}
}

func runsScript(t *testing.T, client *redis.Client) {
	script := redis.NewScript(`return redis.call('INCRBY', KEYS[1], ARGV[1])`)
	gives[any](t, script.Run(t.Context(), client, []string{"n"}, 5), int64(5))
	gives[any](t, script.EvalSha(t.Context(), client, []string{"n"}, 5), int64(10))
}
