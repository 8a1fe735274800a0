skills: [bitmaps]
steps:
  - id: grid
    kind: demonstration
    script: |
      SETBIT active:mon 3 1
      SETBIT active:mon 10 1
      SETBIT active:mon 42 1
      GETBIT active:mon 10
      GETBIT active:mon 11
    checks:
      - probe: {send: BITCOUNT active:mon, is: 3}

  - id: mark
    vars:
      n: {between: [17, 39]}
    setup: &monday |
      SETBIT active:mon 3 1
      SETBIT active:mon 10 1
      SETBIT active:mon 42 1
    checks:
      - id: marked
        probe: {send: "GETBIT active:mon {n}", is: 1}
      - id: others
        probe: {send: BITFIELD_RO active:mon GET u1 3 GET u1 10 GET u1 42, is: [1, 1, 1]}
      - id: only
        replay:
          after: SETBIT active:mon {n} 0
          checks:
            - probe: {send: BITCOUNT active:mon, is: 3}
    right:
      - SETBIT active:mon {n} 1
      - BITFIELD active:mon SET u1 {n} 1
    wrong:
      - {lines: "SETBIT active:mon 1 {n}", fails: marked}
      - {lines: "SET active:mon {n}", fails: others}
      - {lines: ["SETBIT active:mon {n-1} 1", "SETBIT active:mon {n} 1"], fails: only}

  - id: again
    kind: prediction
    setup: *monday
    script: |
      SETBIT active:mon 10 1
      SETBIT active:mon 10 1
      BITCOUNT active:mon

  - id: both
    setup: &days
      - *monday
      - |
        SETBIT active:tue 3 1
        SETBIT active:tue 7 1
        SETBIT active:tue 10 1
    checks:
      - id: loyal
        probe: {send: BITFIELD_RO loyal GET u1 3 GET u1 10 GET u1 7 GET u1 42, is: [1, 1, 0, 0]}
      - unchanged: ["active:mon", "active:tue"]
      - id: any-users
        replay:
          before: [SETBIT active:tue 42 1, SETBIT active:tue 50 1]
          checks:
            - probe: {send: BITCOUNT loyal, is: 3}
    right:
      - BITOP AND loyal active:mon active:tue
      - BITOP AND loyal active:tue active:mon
      - [COPY active:mon loyal, BITOP AND loyal loyal active:tue]
    wrong:
      - {lines: BITOP OR loyal active:mon active:tue, fails: loyal}
      - {lines: BITOP AND active:mon active:tue loyal, fails: unchanged}
      - {lines: [SETBIT loyal 3 1, SETBIT loyal 10 1], fails: any-users}

  - id: either
    setup: *days
    twin: [SETBIT active:mon 20 1, SETBIT active:mon 21 1, SETBIT active:tue 60 1]
    checks:
      - reply: {}
      - unchanged: ["active:mon", "active:tue"]
    right:
      - [BITOP OR either active:mon active:tue, BITCOUNT either]
      - [MULTI, BITOP OR tmp active:tue active:mon, BITCOUNT tmp, DEL tmp, EXEC]
    wrong:
      - {lines: BITOP OR either active:mon active:tue, fails: reply}
      - {lines: [BITOP XOR either active:mon active:tue, BITCOUNT either], fails: reply}
      - {lines: [BITOP OR active:mon active:mon active:tue, BITCOUNT active:mon], fails: unchanged}

  - id: early
    skills: [bitmaps, cost]
    setup: &crowd ":repeat 50000 SETBIT active:wed {i*2} 1"
    twin: [SETBIT active:wed 999 1, SETBIT active:wed 1 1, SETBIT active:wed 1000 0]
    checks:
      - reply: {}
      - unchanged: active:wed
      - budget: {steps: 100}
    right:
      - BITCOUNT active:wed 0 999 BIT
      - BITCOUNT active:wed 0 124
    wrong:
      - {lines: BITCOUNT active:wed, fails: reply}
      - {lines: BITCOUNT active:wed 0 999, fails: reply}
      - {lines: BITCOUNT active:wed 0 1000 BIT, fails: reply}

  - id: against-set
    kind: prediction
    skills: [bitmaps, memory]
    setup: [*crowd, ":repeat 50000 SADD ids:wed {i*2}"]
    key: active:wed
    script: |
      MEMORY USAGE ids:wed
      MEMORY USAGE active:wed
    answer: c
    checks:
      - probe: {send: MEMORY USAGE ids:wed, at_least: 1500000, at_most: 3000000}
      - probe: {send: MEMORY USAGE active:wed, at_least: 15000, at_most: 17500}

  - id: growth
    kind: demonstration
    skills: [bitmaps, cost]
    setup: *crowd
    grow: ["BITCOUNT active:wed", "GETBIT active:wed {mid}"]
    script: BITCOUNT active:wed

  - id: sparse
    kind: prediction
    skills: [bitmaps, memory]
    script: |
      SETBIT beta 80000000 1
      MEMORY USAGE beta
    answer: c
    checks:
      - probe: {send: STRLEN beta, is: 10000001}

  - id: few
    skills: [bitmaps, memory]
    checks:
      - id: testers
        any_of:
          - value: {key: beta, type: zset, has: [7, 80000000], count: 2}
          - value: {key: beta, type: hash, has: [7, 80000000], count: 2}
          - probe: {send: BITFIELD_RO beta GET u1 7 GET u1 80000000, is: [1, 1]}
          - value: {key: beta, type: set, is: [7, 80000000]}
      - id: small
        probe: {send: MEMORY USAGE beta, at_most: 1000}
    right:
      - SADD beta 7 80000000
      - HSET beta 7 1 80000000 1
      - ZADD beta 0 7 0 80000000
    wrong:
      - {lines: [SETBIT beta 7 1, SETBIT beta 80000000 1], fails: small}
      - {lines: RPUSH beta 7 80000000, fails: testers}
