package keycmd

import (
	"kvtutor/engine/core"
	"kvtutor/engine/keyspace"
	"kvtutor/engine/resp"
)

const policyNote = " Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust."

func object(describe func(*core.Call, keyspace.Ref) (resp.Value, error)) core.Handler {
	return func(c *core.Call) (resp.Value, error) {
		r := c.Find(c.Args[2], core.ForPeek)
		if r == 0 {
			return resp.Null(), nil
		}
		return describe(c, r)
	}
}

func encoding(c *core.Call, r keyspace.Ref) (resp.Value, error) {
	enc, _ := c.DB().Shape(r)
	return resp.Bulk(enc.String()), nil
}

// No two keys share a value in Redis 8.8.
func refCount(*core.Call, keyspace.Ref) (resp.Value, error) { return resp.Int(1), nil }

func frequency(c *core.Call, r keyspace.Ref) (resp.Value, error) {
	if !c.Engine.Config.Policy.ByFrequency() {
		return resp.Value{}, resp.Error("ERR An LFU maxmemory policy is not selected, access frequency not tracked." + policyNote)
	}
	return resp.Int(c.Frequency(r)), nil
}

func idleTime(c *core.Call, r keyspace.Ref) (resp.Value, error) {
	if c.Engine.Config.Policy.ByFrequency() {
		return resp.Value{}, resp.Error("ERR An LFU maxmemory policy is selected, idle time not tracked." + policyNote)
	}
	return resp.Int(c.Idle(r)), nil
}
