skills: [hashes]
steps:
  - id: row
    kind: demonstration
    script: |
      HSET user:1 name Ana country PT points 120
      HGET user:1 country
    checks:
      - value: {key: "user:1", is: {name: Ana, country: PT, points: 120}}

  - id: create
    setup: &ana HSET user:1 name Ana country PT points 120
    checks:
      - id: row
        value: {key: "user:3", type: hash, is: {name: Cy Lee, country: KR, points: 0}}
    right:
      - HSET user:3 name "Cy Lee" country KR points 0
      - HMSET user:3 points 0 country KR name 'Cy Lee'
      - |
        HSET user:3 name "Cy Lee"
        HSET user:3 country KR
        HINCRBY user:3 points 0
    wrong:
      - {lines: HSET user:3 name Cy Lee country KR points 0, fails: row}
      - {lines: SET user:3 "Cy Lee KR 0", fails: row}
      - {lines: HSET user:3 name Cy country KR points 0, fails: row}

  - id: update
    kind: prediction
    setup: *ana
    script: HSET user:1 country FR
    answer: b
    checks:
      - value: {key: "user:1", is: {name: Ana, country: FR, points: 120}}

  - id: points
    skills: [hashes, counters]
    setup: *ana
    checks:
      - id: spent
        value: {key: "user:1", is: {name: Ana, country: PT, points: 90}}
      - id: safe
        rival:
          send: HINCRBY user:1 points 5
          checks:
            - value: {key: "user:1", has: {points: 95}}
    right:
      - HINCRBY user:1 points -30
      - HINCRBYFLOAT user:1 points -30
      - |
        WATCH user:1
        HGET user:1 points
        MULTI
        HSET user:1 points 90
        EXEC
    wrong:
      - {lines: HSET user:1 points 90, fails: safe}
      - {lines: HINCRBY user:1 points 30, fails: spent}
      - {lines: DECRBY user:1 30, fails: spent}

  - id: remove
    setup: [*ana, HSET user:1 phone 555-0142]
    checks:
      - id: gone
        value: {key: "user:1", is: {name: Ana, country: PT, points: 120}}
      - id: safe
        rival:
          send: HINCRBY user:1 points 5
          checks:
            - value: {key: "user:1", has: {points: 125}}
    right:
      - HDEL user:1 phone
      - HGETDEL user:1 FIELDS 1 phone
      - [HSET user:1 phone NULL, HDEL user:1 phone]
    wrong:
      - {lines: HSET user:1 phone NULL, fails: gone}
      - {lines: HSET user:1 phone "", fails: gone}
      - {lines: DEL user:1 phone, fails: gone}
      - {lines: [DEL user:1, *ana], fails: safe}

  - id: whole
    kind: prediction
    setup: *ana
    script: |
      GET user:1
      HGETALL user:1
    answer: a

  - id: get-all
    kind: demonstration
    skills: [hashes, cost]
    setup: &wide |
      :fill hash user:2 9998
      HSET user:2 email bo@example.com country JP
    grow: ["HGETALL user:2", "HGET user:2 m{last}"]
    script: HGETALL user:2

  - id: two-fields
    skills: [hashes, round-trips]
    setup: *wide
    twin: HSET user:2 email cy@example.org country BR
    checks:
      - reply: {any_order: true}
      - unchanged: user:2
      - budget: {steps: 200, round_trips: 1}
    right:
      - HMGET user:2 email country
      - HMGET user:2 country email
      - EVAL "return redis.call('HMGET', KEYS[1], 'email', 'country')" 1 user:2
      - |
        :pipeline
        HGET user:2 email
        HGET user:2 country
        :end
    wrong:
      - {lines: HGETALL user:2, fails: reply}
      - lines: |
          HGET user:2 email
          HGET user:2 country
        fails: reply
      - lines: |
          MULTI
          HGET user:2 email
          HGET user:2 country
          EXEC
        fails: budget

  - id: count
    skills: [hashes, cost]
    vars:
      n: {between: [3000, 4000]}
    setup: ":fill hash wishlist:2 {n}"
    twin: HSET wishlist:2 one-more 1
    checks:
      - reply: {}
      - unchanged: wishlist:2
      - budget: {steps: 100}
    right:
      - HLEN wishlist:2
      - [HKEYS wishlist:2, HLEN wishlist:2]
    wrong:
      - {lines: HKEYS wishlist:2, fails: reply}
      - {lines: "EVAL \"return #redis.call('HKEYS', KEYS[1])\" 1 wishlist:2", fails: budget}

  - id: small-or-large
    kind: prediction
    skills: [hashes, cost]
    setup: |
      :fill hash small 500
      :fill hash large 10000
    view: xray
    key: small
    script: HGET small m499
    answer: c
    checks:
      - probe: {send: OBJECT ENCODING small, is: listpack}
      - probe: {send: OBJECT ENCODING large, is: hashtable}

  - id: convert
    kind: demonstration
    skills: [hashes, memory]
    setup: ":fill hash wishlist:2 511"
    view: xray
    script: |
      HSET wishlist:2 teapot 1
      HSET wishlist:2 kettle 1
    checks:
      - probe: {send: HLEN wishlist:2, is: 513}
      - probe: {send: OBJECT ENCODING wishlist:2, is: hashtable}
