steps:
  - id: hash
    checks:
      - value: {key: h, type: hash, is: {name: Ana, age: 30}}
    right: [HSET h age 30 name Ana]
    wrong: [HSET h name 30 age Ana, HSET h name Ana, HSET h name Ana age 30 x y, RPUSH h name Ana age 30]

  - id: zset
    checks:
      - value: {key: z, is: {a: 1.50, b: 2}}
      - value: {key: z, is: [a, b]}
    right: [ZADD z 2 b 1.5 a]
    wrong: [ZADD z 2 b 1.6 a]

  - id: set
    checks:
      - value: {key: s, is: [b, a]}
    right: [SADD s a b a]
    wrong: [SADD s a, RPUSH s a b]

  - id: large
    setup: [":fill set s 2000", ":fill zset z 2000", ":fill hash h 2000", ":fill list l 2000"]
    checks:
      - value: {key: s, has: new, lacks: m5, count: 2000}
      - id: kept
        unchanged: [z, l]
      - value: {key: h, has: {m7: 7}}
      - value: {key: z, has: {m7: 7.0}, count: {at_least: 2000}}
    right:
      - &swap |
        SREM s m5
        SADD s new
      - [ZADD z 7 m7, *swap]
    wrong:
      - SADD s new
      - [SREM s m6, SADD s new]
      - {lines: [LSET l 1500 x, *swap], fails: kept}
      - {lines: [HSET h m7 8, *swap], fails: value}

  - id: stream
    setup: [XADD log 1-1 a 1, XGROUP CREATE log g 0, XREADGROUP GROUP g c STREAMS log >]
    checks:
      - probe: {send: XINFO GROUPS log, field: pending, is: 0}
      - value: {key: log, is: [a, 1], count: 1}
    right: [XACK log g 1-1]
    wrong: [XDEL log 1-1, XGROUP DESTROY log g]

  - id: ttl
    setup: [SET a 1, SET b 1 EX 100]
    checks:
      - ttl: {key: a, is: 60s}
      - ttl: {key: b, is: none}
    right:
      - [EXPIRE a 60, ":wait 30s", PERSIST b]
      - [PERSIST b, EXPIREAT a 1893456060]
    wrong:
      - [PERSIST b, PEXPIRE a 60]
      - [PERSIST b, EXPIRE a 90, ":wait 30s"]
      - EXPIRE a 60

  - id: ttl-range
    checks:
      - ttl: {key: a, at_least: 1m, at_most: 7d}
    right: [SET a 1 EX 3600]
    wrong: [SET a 1, SET a 1 EX 5, SET a 1 EX 9999999]

  - id: sweep
    setup: [":repeat 300 SET tmp:{i} x", ":repeat 50 SET wallet:{i} {rand:100}"]
    checks:
      - keys: {match: "tmp:*", count: 0}
      - kept: {match: "wallet:*"}
      - avoids: KEYS
      - budget: {round_trips: 310}
    right: [":scan MATCH tmp:* COUNT 1000 EACH UNLINK", ":scan MATCH tmp:* COUNT 100 EACH DEL {key} {key}:x"]
    wrong:
      - {lines: FLUSHALL, fails: kept}
      - {lines: ":scan MATCH tmp:* COUNT 1 EACH DEL", fails: budget}
      - lines: EVAL "for _,k in ipairs(redis.call('KEYS','tmp:*')) do redis.call('DEL',k) end" 0
        fails: avoids

  - id: server
    setup: ":fill hash h 600"
    checks:
      - probe: {send: CONFIG GET maxmemory-policy, field: maxmemory-policy, is: allkeys-lru}
      - probe: {send: INFO memory, field: maxmemory, at_least: 1000000}
      - probe: {send: OBJECT ENCODING h, unchanged: true}
      - probe: {send: MEMORY USAGE h, at_most: 100000}
      - uses: CONFIG
    right: [CONFIG SET maxmemory-policy allkeys-lru maxmemory 8mb]
    wrong: [CONFIG SET maxmemory 8mb, CONFIG SET maxmemory-policy allkeys-lru]

  - id: broadcast
    setup: [":client 2", SUBSCRIBE news, ":client 3", PSUBSCRIBE n*, ":client 1"]
    checks:
      - received: {client: 2, is: hello}
      - received: {count: 2}
    right: [PUBLISH news hello]
    wrong: [RPUSH news hello, PUBLISH nope hello]

  - id: wait
    checks:
      - blocked: 1
    right: [BRPOP jobs 0]
    wrong: [RPOP jobs, [":client 2", BRPOP jobs 0]]

  - id: wake
    setup: [":client 2", BLMOVE jobs doing RIGHT LEFT 0, ":client 1"]
    checks:
      - value: {key: doing, is: j1}
      - replay:
          checks:
            - received: {client: 2, is: j1}
    right: [LPUSH jobs j1]
    wrong: [{lines: LPUSH doing j1, fails: replay}]

  - id: late-reply
    setup: RPUSH source j1
    twin: LSET source 0 j2
    checks:
      - reply: {same_as: [[LMOVE source jobs LEFT LEFT, BRPOP jobs 0]]}
    right: [[BRPOP jobs 0, ":client 2", LMOVE source jobs LEFT LEFT]]
    wrong: [[BRPOP jobs 0, ":client 2", LPUSH jobs j1]]

  - id: count-keys
    setup: ":fill keys 10"
    twin: SET another 1
    checks:
      - reply: {}
    right: [DBSIZE]
    wrong: [ECHO 10, EVAL "return 10" 0]

  - id: pick
    setup: SADD s a b c d
    twin: [DEL s, SADD s w x y z]
    checks:
      - reply: {same_as: SMEMBERS s, picks: 2}
    right: [SRANDMEMBER s 2, SPOP s 2]
    wrong: [SRANDMEMBER s 3, [RPUSH l a b, LRANGE l 0 -1]]

  - id: near
    setup: GEOADD g 139.70 35.69 a 139.77 35.68 b
    twin: GEOADD g 135.5 34.7 b
    checks:
      - reply: {within: 0.1}
    right: [GEODIST g a b km]
    wrong: [GEODIST g a b]

  - id: error
    setup: SET a 1
    checks:
      - reply: {error: WRONGTYPE}
    right: [LPUSH a x]
    wrong: [INCRBY a x]

  - id: transitive
    setup: [":fill zset big 5000"]
    twin: ZADD big 99999 m3
    checks:
      - reply: {}
      - budget: {steps: 200}
    right:
      - ZRANGE big 0 0 REV
      - [ZRANGE big 0 -1, ZRANGESTORE top big 0 0 REV, ZRANGE top 0 -1]
    wrong:
      - {lines: [ZUNIONSTORE copy 1 big, RENAME copy other, ZRANGE other 0 0 REV], fails: budget}

  - id: lock
    checks:
      - value: {key: lock, is: me}
      - crash:
          checks:
            - any_of: [{absent: lock}, {ttl: {key: lock}}]
      - rival:
          send: SET lock other NX EX 30
          checks:
            - any_of: [{value: {key: lock, is: me}}, {value: {key: lock, is: other}}]
      - id: taken
        replay:
          before: SET lock other EX 30
          checks:
            - value: {key: lock, is: other}
    right:
      - SET lock me NX EX 30
      - [MULTI, SETNX lock me, EXPIRE lock 30, EXEC]
    wrong:
      - {lines: [SETNX lock me, EXPIRE lock 30], fails: crash}
      - {lines: [":pipeline", SETNX lock me, EXPIRE lock 30, ":end"], fails: crash}
      - {lines: SET lock me EX 30, fails: taken}

  - id: guarded
    setup: [SET n 10, SET other 1]
    checks:
      - value: {key: n, is: 20}
      - rival:
          send: SET n 11
          checks:
            - value: {key: n, is: 22}
    right:
      - [WATCH n, GET n, GET other, MULTI, SET n 20, EXEC]
      - EVAL "redis.call('SET','n',redis.call('GET','n')*2)" 0
      - [SCRIPT LOAD "return 1", "EVAL \"return redis.call('INCRBY',KEYS[1],redis.call('GET',KEYS[1]))\" 1 n"]
    wrong:
      - {lines: [WATCH other, GET n, GET other, MULTI, SET n 20, EXEC], fails: rival}
      - {lines: [GET n, WATCH n, MULTI, SET n 20, EXEC], fails: rival}
      - {lines: [WATCH n, GET n, SET n 20], fails: rival}

  - id: capped
    checks:
      - value: {key: feed, has: post}
      - replay:
          times: 20
          after: ":wait 2h"
          checks:
            - value: {key: feed, count: {at_most: 5}}
    right: [[LPUSH feed post, LTRIM feed 0 4]]
    wrong: [LPUSH feed post, [LPUSH feed post, EXPIRE feed 60, LTRIM feed 0 4]]
