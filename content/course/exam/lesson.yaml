# In an exam every line counts, so each budget leaves room for a few cheap looks and slips.
steps:
  - id: rules
    kind: demonstration
    skills: [basics]

  - id: credit
    skills: [counters, atomicity]
    vars:
      id: {between: [100, 999]}
      start: {between: [1000, 9000]}
      amount: {between: [11, 99]}
    setup: SET credit:{id} {start}
    checks:
      - value: {key: "credit:{id}", is: "{start-amount}"}
      - id: safe
        rival:
          send: INCRBY credit:{id} 500
          checks:
            - value: {key: "credit:{id}", is: "{start-amount+500}"}
    right:
      - DECRBY credit:{id} {amount}
      - INCRBY credit:{id} -{amount}
    wrong:
      - {lines: "SET credit:{id} {start-amount}", fails: safe}
      - {lines: "INCRBY credit:{id} {amount}", fails: value}

  - id: lock
    skills: [strings, expiry, atomicity]
    vars:
      job: {one_of: [invoices, backup, payroll, reindex]}
      worker: {between: [10, 99]}
      seconds: {between: [20, 90]}
    checks:
      - value: {key: "lock:{job}", is: "w{worker}"}
      - ttl: {key: "lock:{job}", is: "{seconds}s"}
      - id: taken
        replay:
          before: SET lock:{job} other EX 600
          checks:
            - value: {key: "lock:{job}", is: other}
            - ttl: {key: "lock:{job}", is: kept}
      - crash:
          checks:
            - any_of:
                - absent: lock:{job}
                - ttl: {key: "lock:{job}"}
    right:
      - SET lock:{job} w{worker} NX EX {seconds}
      - SET lock:{job} w{worker} PX {seconds*1000} NX
    wrong:
      - {lines: "SET lock:{job} w{worker} EX {seconds}", fails: taken}
      - {lines: [MULTI, "SETNX lock:{job} w{worker}", "EXPIRE lock:{job} {seconds}", EXEC], fails: taken}
      - {lines: ["SETNX lock:{job} w{worker}", "EXPIRE lock:{job} {seconds}"], fails: crash}

  - id: fields
    skills: [hashes, cost]
    vars:
      a: {between: [100, 2499]}
      b: {between: [2500, 4999]}
    setup: ":repeat 5000 HSET prices sku{i} {i*37%9000+100}"
    twin: HSET prices sku{a} 1 sku{b} 2
    checks:
      - reply: {any_order: true}
      - unchanged: prices
      - budget: {steps: 400}
    right:
      - HMGET prices sku{a} sku{b}
      - HMGET prices sku{b} sku{a}
      - [":pipeline", "HGET prices sku{a}", "HGET prices sku{b}", ":end"]
    wrong:
      - {lines: HGETALL prices, fails: reply}
      - {lines: "MGET sku{a} sku{b}", fails: reply}

  - id: feed
    skills: [lists]
    vars:
      who: {one_of: [ana, bo, cy, dan, eve]}
      post: {between: [5000, 9999]}
      keep: {between: [10, 40]}
    setup: ":repeat 200 RPUSH feed:{who} p{i}"
    checks:
      - id: newest
        probe: {send: "LRANGE feed:{who} 0 1", is: ["p{post}", p0]}
      - id: capped
        probe: {send: "LRANGE feed:{who} {keep-1} -1", is: "p{keep-2}"}
    right:
      - ["LPUSH feed:{who} p{post}", "LTRIM feed:{who} 0 {keep-1}"]
      - ["LTRIM feed:{who} 0 {keep-2}", "LPUSH feed:{who} p{post}"]
    wrong:
      - {lines: ["LPUSH feed:{who} p{post}", "LTRIM feed:{who} 0 {keep}"], fails: capped}
      - {lines: "RPUSH feed:{who} p{post}", fails: newest}

  - id: job
    skills: [queues, atomicity]
    vars:
      first: {between: [100, 900]}
      worker: {between: [1, 9]}
    setup: LPUSH jobs j{first} j{first+1} j{first+2}
    checks:
      - id: taken
        value: {key: "working:{worker}", type: list, is: "j{first}"}
      - id: rest
        value: {key: jobs, is: ["j{first+2}", "j{first+1}"]}
      - crash:
          checks:
            - any_of:
                - value: {key: jobs, has: "j{first}"}
                - value: {key: "working:{worker}", has: "j{first}"}
    right:
      - LMOVE jobs working:{worker} RIGHT LEFT
      - BLMOVE jobs working:{worker} RIGHT RIGHT 0
      - RPOPLPUSH jobs working:{worker}
    wrong:
      - {lines: [RPOP jobs, "LPUSH working:{worker} j{first}"], fails: crash}
      - {lines: "LMOVE jobs working:{worker} LEFT LEFT", fails: taken}

  - id: both
    skills: [sets, cost]
    vars:
      who: {one_of: [ana, bo, cy, dan, eve]}
      a: {between: [100, 2000]}
    setup: |
      :repeat 5000 SADD online u{i*2}
      SADD friends:{who} u{a*2} u{a*2+1} u{a*2+40} u{a*2+77} u{a*2+500}
    twin: SADD online u{a*2+1}
    checks:
      - reply: {any_order: true}
      - unchanged: [online, "friends:{who}"]
      - budget: {steps: 600}
    right:
      - SINTER friends:{who} online
      - SINTER online friends:{who}
      - ["SINTERSTORE both online friends:{who}", SMEMBERS both]
    wrong:
      - {lines: "SDIFF friends:{who} online", fails: reply}
      - {lines: "SUNION friends:{who} online", fails: reply}

  - id: page
    skills: [rankings, cost]
    vars:
      from: {between: [11, 900]}
    setup: &board ":fill zset board 10000"
    twin: ZADD board 50000 new1 50001 new2
    checks:
      - reply:
          same_as:
            - ZRANGE board {from-1} {from+3} REV
            - ZRANGE board {from-1} {from+3} REV WITHSCORES
      - unchanged: board
      - budget: {steps: 600}
    right:
      - ZRANGE board {from-1} {from+3} REV
      - ZREVRANGE board {from-1} {from+3} WITHSCORES
    wrong:
      - {lines: "ZRANGE board {from} {from+4} REV", fails: reply}
      - {lines: "ZRANGE board {from-1} {from+3}", fails: reply}

  - id: how-many
    skills: [ranges, cost]
    vars:
      low: {between: [1000, 3000]}
      high: {between: [7000, 9000]}
    setup: *board
    twin: ZADD board 5000.5 new1 5001.5 new2
    checks:
      - reply: {}
      - unchanged: board
      - budget: {steps: 600}
    right:
      - ZCOUNT board {low} {high}
    wrong:
      - {lines: "ZCOUNT board ({low} {high}", fails: reply}
      - {lines: "ZRANGESTORE some board {low} {high} BYSCORE", fails: budget}

  - id: session
    skills: [expiry]
    vars:
      id: {between: [100, 999]}
      left: {between: [300, 1500]}
      theme: {one_of: [dark, sepia, contrast]}
    setup: SET session:{id} light EX {left}
    checks:
      - value: {key: "session:{id}", is: "{theme}"}
      - ttl: {key: "session:{id}", is: kept}
    right:
      - SET session:{id} {theme} KEEPTTL
      - SET session:{id} {theme} XX KEEPTTL
    wrong:
      - {lines: "SET session:{id} {theme}", fails: ttl}
      - {lines: "SET session:{id} {theme} EX {left}", fails: ttl}

  - id: clean-up
    skills: [scanning, keys]
    vars:
      shop: {between: [11, 49]}
    setup: |
      :repeat 600 SET shop:{shop}:item:{i} x
      :repeat 600 SET shop:{shop}7:item:{i} x
      :repeat 600 SET order:{i} paid
    checks:
      - id: gone
        keys: {match: "shop:{shop}:*", count: 0}
      - id: others
        kept: {match: "shop:{shop}7:*"}
      - id: orders
        kept: {match: "order:*"}
      - id: gently
        avoids: [KEYS]
    right:
      - ":scan MATCH shop:{shop}:* COUNT 1000 EACH UNLINK"
      - ":scan MATCH shop:{shop}:* EACH DEL"
    wrong:
      - {lines: ":scan MATCH shop:{shop}* EACH UNLINK", fails: others}
      - {lines: "DEL shop:{shop}:*", fails: gone}

  - id: visitors
    skills: [estimates]
    vars:
      day: {between: [10, 26]}
      count: {between: [1500, 2500]}
    setup: |
      :repeat 2000 PFADD visitors:{day} u{i}
      :repeat {count} PFADD visitors:{day+1} u{i+1000}
    twin: ":repeat 500 PFADD visitors:{day} new{i}"
    checks:
      - reply: {}
    right:
      - PFCOUNT visitors:{day} visitors:{day+1}
      - ["PFMERGE both visitors:{day} visitors:{day+1}", PFCOUNT both]
    wrong:
      - {lines: "PFCOUNT visitors:{day}", fails: reply}

  - id: no-rollback
    kind: prediction
    skills: [atomicity]
    vars:
      start: {between: [200, 900]}
      amount: {between: [11, 99]}
    setup: MSET wallet {start} name ana
    script: |
      MULTI
      DECRBY wallet {amount}
      INCR name
      EXEC
      GET wallet

  - id: full
    kind: prediction
    skills: [eviction]
    vars:
      policy: {one_of: [volatile-lru, volatile-lfu, volatile-ttl, volatile-random]}
    setup: |
      :repeat 10000 SET page:{i} {bytes:200}
      CONFIG SET maxmemory-policy {policy}
      CONFIG SET maxmemory 1mb
    script: SET page:new hello
    answer: c
    checks:
      - absent: page:new
      - probe: {send: DBSIZE, is: 10000}
