skills: [diagnosis, cost]
steps:
  - id: spikes
    kind: demonstration
    vars: &culprit
      culprit: {one_of: [cart, wish, alert]}
    setup: &shop
      - &logging CONFIG SET slowlog-log-slower-than 250
      - &users |
        :fill keys 10000
        :repeat 200 SET cart:{i/2}:{i%2} 1
        :repeat 200 SADD index:cart:{i/2} cart:{i/2}:{i%2}
        :repeat 200 SET wish:{i/2}:{i%2} 1
        :repeat 200 SADD index:wish:{i/2} wish:{i/2}:{i%2}
        :repeat 200 SET alert:{i/2}:{i%2} 1
        :repeat 200 SADD index:alert:{i/2} alert:{i/2}:{i%2}
    actors: &searching
      - &checkout {traffic: {name: checkout, per_second: 40, keys: 10000, send: "GET key:{key}"}}
      - &cart {traffic: {name: cart, per_second: 1, burst: 200, keys: 100, send: "SMEMBERS index:cart:{key}", needs: "SMEMBERS index:cart:{key}"}}
      - &wish {traffic: {name: wish, per_second: 1, burst: 200, keys: 100, send: "SMEMBERS index:wish:{key}", needs: "SMEMBERS index:wish:{key}"}}
      - &alert {traffic: {name: alert, per_second: 1, burst: 200, keys: 100, send: "SMEMBERS index:alert:{key}", needs: "SMEMBERS index:alert:{key}"}}
      - &keys {traffic: {name: "{culprit}", per_second: 1, burst: 200, keys: 100, send: "KEYS {culprit}:{key}:*", needs: "SMEMBERS index:{culprit}:{key}"}}
    script: |
      SLOWLOG LEN
      SLOWLOG GET 1
    checks:
      - probe: {send: SLOWLOG GET 1, has: [KEYS, "{culprit}"]}

  - id: victim
    kind: prediction
    vars: *culprit
    setup: *shop
    actors: *searching
    script: SLOWLOG GET 2
    answer: b
    checks:
      - probe: {send: SLOWLOG GET 128, has: [KEYS], lacks: [GET]}

  - id: threshold
    vars: *culprit
    setup: *users
    clock: run
    actors: *searching
    checks:
      - id: caught
        probe: {send: SLOWLOG GET 128, has: [KEYS, "{culprit}"]}
      - id: quiet
        probe: {send: CONFIG GET slowlog-log-slower-than, field: slowlog-log-slower-than, at_least: 50, at_most: 9999}
    right:
      - [CONFIG SET slowlog-log-slower-than 250, ":wait 2s"]
      - [CONFIG SET slowlog-log-slower-than 100, ":wait 2s"]
    wrong:
      - {lines: [CONFIG SET slowlog-log-slower-than 0, ":wait 2s"], fails: quiet}
      - {lines: [CONFIG SET slowlog-log-slower-than 5000, ":wait 2s"], fails: caught}

  - id: keys
    kind: drill
    vars: *culprit
    setup: *shop
    actors: *searching
    checks:
      - &quick {latency: {at_most: 10ms}}
      - &serving {errors: {at_most: 0}}
      - &kept {kept: {match: "*"}}
    right:
      - &indexed ":app {culprit} SMEMBERS index:{culprit}:{key}"
      - ":app {culprit} SSCAN index:{culprit}:{key} 0 COUNT 100"
    wrong:
      - &flush {lines: FLUSHALL, fails: kept}
      - {lines: ":app {culprit} SCAN 0 MATCH {culprit}:{key}:*", fails: errors}
      - {lines: ":app {culprit} SCAN 0 MATCH {culprit}:{key}:* COUNT 100000", fails: latency}
      - {lines: ":app {culprit} PING", fails: errors}
      - {lines: [SLOWLOG RESET, CLIENT KILL TYPE normal], fails: latency}

  - id: feed
    kind: drill
    vars:
      culprit: {one_of: [news, deals, reviews]}
    setup:
      - *logging
      - |
        :fill keys 1000
        :fill list feed:news 30
        :fill list feed:deals 30
        :fill list feed:reviews 30
        :fill list feed:{culprit} 10000
    actors:
      - traffic: {name: checkout, per_second: 40, keys: 1000, send: "GET key:{key}"}
      - traffic: {name: news, per_second: 1, burst: 200, send: "LRANGE feed:news 0 -1", needs: "LRANGE feed:news 0 19"}
      - traffic: {name: deals, per_second: 1, burst: 200, send: "LRANGE feed:deals 0 -1", needs: "LRANGE feed:deals 0 19"}
      - traffic: {name: reviews, per_second: 1, burst: 200, send: "LRANGE feed:reviews 0 -1", needs: "LRANGE feed:reviews 0 19"}
    checks:
      - *quick
      - *serving
      - kept: {match: "key:*"}
      - id: feeds
        keys: {match: "feed:*", count: 3}
      - id: newest
        probe: {send: "LRANGE feed:{culprit} 0 19", unchanged: true}
    right:
      - ":app {culprit} LRANGE feed:{culprit} 0 19"
      - LTRIM feed:{culprit} 0 99
    wrong:
      - *flush
      - {lines: "UNLINK feed:{culprit}", fails: feeds}
      - {lines: "LTRIM feed:{culprit} -20 -1", fails: newest}
      - {lines: ":app {culprit} LRANGE feed:{culprit} 0 9", fails: errors}

  - id: both
    kind: drill
    vars:
      culprit: {one_of: [cart, wish, alert]}
      board: {one_of: [buyers, sellers]}
    setup:
      - *logging
      - *users
      - |
        :fill zset top:buyers 30
        :fill zset top:sellers 30
        :fill zset top:{board} 10000
    actors:
      - *checkout
      - *cart
      - *wish
      - *alert
      - *keys
      - traffic: {name: buyers, per_second: 1, burst: 200, send: "ZRANGE top:buyers +inf 0 BYSCORE REV", needs: "ZRANGE top:buyers 0 9 REV"}
      - traffic: {name: sellers, per_second: 1, burst: 200, send: "ZRANGE top:sellers +inf 0 BYSCORE REV", needs: "ZRANGE top:sellers 0 9 REV"}
    checks:
      - *quick
      - *serving
      - *kept
      - id: ranked
        value: {key: "top:{board}", count: 10000}
    right:
      - [*indexed, &limited ":app {board} ZRANGE top:{board} +inf 0 BYSCORE REV LIMIT 0 10"]
      - [":app {board} ZREVRANGE top:{board} 0 9", ":app {culprit} SORT index:{culprit}:{key} ALPHA"]
    wrong:
      - *flush
      - {lines: *indexed, fails: latency}
      - {lines: *limited, fails: latency}
      - {lines: [*indexed, ":app {board} ZREVRANGE top:{board} 0 -1"], fails: latency}
      - {lines: [*indexed, "ZREMRANGEBYRANK top:{board} 0 -11"], fails: ranked}
