skills: [estimates]
steps:
  - id: count
    kind: demonstration
    script: |
      PFADD terms:mon teapot mug kettle
      PFADD terms:mon teapot
      PFCOUNT terms:mon
    checks:
      - probe: {send: PFCOUNT terms:mon, is: 3}

  - id: record
    setup: PFADD terms:mon teapot mug kettle
    checks:
      - id: counted
        probe: {send: PFCOUNT terms:mon, is: 4}
      - id: terms
        replay:
          after: PFADD terms:mon "green tea" teapot mug kettle
          checks:
            - probe: {send: PFCOUNT terms:mon, is: 4}
    right:
      - PFADD terms:mon mug "green tea"
      - [PFADD terms:mon 'green tea', PFADD terms:mon mug]
    wrong:
      - {lines: PFADD terms:mon mug green tea, fails: counted}
      - {lines: PFADD terms:mon mug greentea, fails: terms}
      - {lines: SADD terms:mon mug "green tea", fails: counted}

  - id: how-close
    kind: prediction
    setup:
      - ":fill set exact 100000"
      - &busy ":repeat 100000 PFADD terms:mon m{i}"
    key: exact
    script: |
      SCARD exact
      PFCOUNT terms:mon
    answer: b
    checks:
      - probe: {send: PFCOUNT terms:mon, at_least: 98000, at_most: 102000}

  - id: size
    kind: prediction
    skills: [estimates, memory]
    setup: *busy
    script: |
      STRLEN terms:mon
      :repeat 100000 PFADD terms:mon new{i}
      STRLEN terms:mon
    answer: a
    checks:
      - probe: {send: STRLEN terms:mon, is: 12304}

  - id: registers
    kind: demonstration
    view: xray
    script: |
      PFADD terms:mon teapot
      PFADD terms:mon mug
      PFADD terms:mon teapot
      :repeat 50000 PFADD terms:mon m{i}

  - id: seen
    kind: prediction
    setup: *busy
    view: xray
    script: PFADD terms:mon samovar
    answer: c
    checks:
      - unchanged: terms:mon

  - id: two-days
    setup: &days |
      :repeat 20000 PFADD terms:mon m{i}
      :repeat 20000 PFADD terms:tue m{i+10000}
    twin: ":repeat 3000 PFADD terms:tue new{i}"
    checks:
      - reply: {}
      - id: days
        probe: {send: PFCOUNT terms:mon, unchanged: true}
      - id: tuesday
        probe: {send: PFCOUNT terms:tue, unchanged: true}
    right:
      - PFCOUNT terms:mon terms:tue
      - [PFMERGE both terms:mon terms:tue, PFCOUNT both]
    wrong:
      - {lines: [PFCOUNT terms:mon, PFCOUNT terms:tue], fails: reply}
      - {lines: [PFMERGE terms:mon terms:tue, PFCOUNT terms:mon], fails: days}

  - id: roll-up
    setup: [*days, ":repeat 5000 PFADD terms:week sun{i}"]
    checks:
      - id: week
        probe: {send: PFCOUNT terms:week, at_least: 34000, at_most: 36000}
      - id: gone
        absent: ["terms:mon", "terms:tue"]
    right:
      - [PFMERGE terms:week terms:mon terms:tue, DEL terms:mon terms:tue]
      - [PFMERGE terms:week terms:week terms:mon, PFMERGE terms:week terms:tue, UNLINK terms:mon terms:tue]
    wrong:
      - {lines: [PFADD terms:week terms:mon terms:tue, DEL terms:mon terms:tue], fails: week}
      - {lines: [PFMERGE terms:mon terms:tue, RENAME terms:mon terms:week, DEL terms:tue], fails: week}
      - {lines: PFMERGE terms:week terms:mon terms:tue, fails: gone}

  - id: coupon
    checks:
      - id: exact
        any_of:
          - value: {key: redeemed, type: hash, has: [ana, bo], count: 2}
          - value: {key: redeemed, type: zset, has: [ana, bo], count: 2}
          - value: {key: redeemed, type: set, is: [ana, bo]}
    right:
      - SADD redeemed ana bo
      - HSET redeemed ana 1 bo 1
      - ZADD redeemed 1 ana 2 bo
    wrong:
      - {lines: PFADD redeemed ana bo, fails: exact}
      - {lines: INCRBY redeemed 2, fails: exact}
