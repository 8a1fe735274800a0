skills: [memory]
steps:
  - id: weigh
    kind: demonstration
    view: xray
    script: |
      SET post:1234:likes 5
      MEMORY USAGE post:1234:likes
      HSET post:1234 likes 5 views 80 shares 2
      MEMORY USAGE post:1234
      OBJECT ENCODING post:1234
    checks:
      - probe: {send: "OBJECT ENCODING post:1234", is: listpack}

  - id: many-keys
    kind: prediction
    script: |
      :repeat 10000 SET post:{i}:likes 5
      MEMORY USAGE post:1234:likes
    answer: c
    checks:
      - probe: {send: "MEMORY USAGE post:1234:likes", at_least: 30, at_most: 64}

  - id: gather
    setup: MSET user:7:name Ana user:7:city Lima user:7:plan free
    checks:
      - id: hash
        value: {key: "user:7", type: hash, is: {name: Ana, city: Lima, plan: free}}
      - id: old
        keys: {match: "user:7:*", count: 0}
    right:
      - ["HSET user:7 name Ana city Lima plan free", "DEL user:7:name user:7:city user:7:plan"]
      - ["HMSET user:7 plan free name Ana city Lima", ":scan MATCH user:7:* EACH UNLINK"]
    wrong:
      - {lines: "HSET user:7 name Ana city Lima plan free", fails: old}
      - {lines: ["HSET user:7 name Ana city Lima plan free", "DEL user:7:*"], fails: old}
      - {lines: "DEL user:7:name user:7:city user:7:plan", fails: hash}

  - id: long-value
    kind: prediction
    setup: &settings ":fill hash prefs:7 100"
    view: xray
    script: HSET prefs:7 bio "I post about tea, teapots, and the long walks that I take between cups."
    answer: c
    checks:
      - probe: {send: "OBJECT ENCODING prefs:7", is: hashtable}
      - probe: {send: "MEMORY USAGE prefs:7", at_least: 3500}

  - id: one-way
    kind: prediction
    setup:
      - *settings
      - &bio HSET prefs:7 bio "I post about tea, teapots, and the long walks that I take between cups."
    view: xray
    script: |
      HDEL prefs:7 bio
      OBJECT ENCODING prefs:7
    answer: b
    checks:
      - probe: {send: "OBJECT ENCODING prefs:7", is: hashtable}

  - id: repack
    setup: |
      :repeat 300 SADD likers:9 {i+1000}
      SADD likers:9 guest
      SREM likers:9 guest
    view: xray
    checks:
      - id: same
        unchanged: likers:9
      - id: packed
        probe: {send: "OBJECT ENCODING likers:9", is: intset}
    right:
      - SUNIONSTORE likers:9 likers:9
      - ["SUNIONSTORE fresh likers:9", "RENAME fresh likers:9"]
      - SDIFFSTORE likers:9 likers:9
      - SINTERSTORE likers:9 likers:9
    wrong:
      - {lines: SUNIONSTORE fresh likers:9, fails: packed}
      - {lines: ["COPY likers:9 fresh", "RENAME fresh likers:9"], fails: packed}
      - {lines: ["DEL likers:9", "SADD likers:9 1000"], fails: same}

  - id: threshold
    setup: *settings
    view: xray
    checks:
      - id: raised
        probe: {send: CONFIG GET hash-max-listpack-value, field: hash-max-listpack-value, at_least: 100, at_most: 256}
      - id: fits
        replay:
          after: ":repeat 1 HSET prefs:7 bio {bytes:100}"
          checks:
            - probe: {send: "OBJECT ENCODING prefs:7", is: listpack}
    right:
      - CONFIG SET hash-max-listpack-value 128
      - CONFIG SET hash-max-listpack-value 100
      - CONFIG SET hash-max-ziplist-value 256
    wrong:
      - {lines: CONFIG SET hash-max-listpack-entries 128, fails: raised}
      - {lines: CONFIG SET hash-max-listpack-value 1000000, fails: raised}

  - id: too-far
    kind: prediction
    skills: [memory, cost]
    setup: |
      CONFIG SET hash-max-listpack-entries 1000000
      :fill hash likes 5000
    view: xray
    script: HGET likes m4999
    answer: b
    checks:
      - probe: {send: OBJECT ENCODING likes, is: listpack}

  - id: layouts
    kind: prediction
    setup: |
      :repeat 10000 HSET likes {i} 5
      :repeat 10000 HSET likes:{i/100} {i%100} 5
      SET post:1234:likes 5
    key: likes:12
    script: |
      MEMORY USAGE post:1234:likes
      MEMORY USAGE likes
      MEMORY USAGE likes:12
    answer: c
    checks:
      - probe: {send: MEMORY USAGE likes, at_least: 350000, at_most: 700000}
      - probe: {send: "MEMORY USAGE likes:12", at_most: 600}

  - id: bucket
    vars:
      high: {between: [20, 49]}
      low: {between: [50, 99]}
    setup: ":repeat 10000 HSET likes:{i/100} {i%100} 5"
    key: likes:12
    checks:
      - id: liked
        probe: {send: "HGET likes:{high} {low}", is: 6}
      - id: safe
        rival:
          send: HINCRBY likes:{high} {low} 1
          checks:
            - probe: {send: "HGET likes:{high} {low}", is: 7}
    right:
      - HINCRBY likes:{high} {low} 1
      - HINCRBYFLOAT likes:{high} {low} 1
    wrong:
      - {lines: "HINCRBY likes:{high} {high}{low} 1", fails: liked}
      - {lines: "INCR likes:{high}{low}", fails: liked}
      - {lines: "HSET likes:{high} {low} 6", fails: safe}

  - id: full-table
    kind: prediction
    skills: [memory, cost]
    setup: ":fill set online 65536"
    view: xray
    script: SADD online ana
    answer: a

  - id: rehash
    kind: demonstration
    skills: [memory, cost]
    setup: |
      CONFIG SET set-max-listpack-entries 0
      SADD online ana bo cy dan
    view: xray
    script: |
      SADD online eve
      SISMEMBER online ana
      SISMEMBER online bo
      SISMEMBER online cy
      SISMEMBER online dan
