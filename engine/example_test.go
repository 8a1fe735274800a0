package engine_test

import (
	"fmt"
	"time"

	"kvtutor/engine"
	"kvtutor/engine/resp"
)

func Example() {
	e := engine.New(engine.Options{Seed: 1})
	client := e.Connect()

	client.Do("SET", "login:42", "cart=1", "EX", "60")
	e.Advance(45 * time.Second)
	fmt.Println(resp.Format(client.Do("TTL", "login:42").Reply))

	if err := e.FillKeys(0, 100_000, nil); err != nil {
		panic(err)
	}
	direct, search := client.Do("EXISTS", "key:7"), client.Do("KEYS", "key:7")
	fmt.Println(direct.Steps.Total() < 10, search.Steps.Total() > 100_000)
	// Output:
	// (integer) 15
	// true true
}
