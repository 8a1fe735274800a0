skills: [consistency]
steps:
  - id: stale
    kind: demonstration
    actors: &shop
      - database: {rows: {"price:7": 20}}
    script: |
      :db read price:7
      :db update price:7 25
      :db commit
      :db read price:7
    checks:
      - value: {key: "price:7", is: 20}
      - &raised {row: {key: "price:7", is: 25}}

  - id: rollback
    kind: prediction
    setup: &cached SET price:7 20
    actors: *shop
    script: |
      :db update price:7 25
      SET price:7 25
      :db rollback
      :db read price:7
    answer: b
    checks:
      - value: {key: "price:7", is: 25}
      - row: {key: "price:7", is: 20}

  - id: commit-first
    setup: *cached
    actors: *shop
    checks:
      - *raised
      - &agrees {agrees: {}}
      - &rollback {rollback: {checks: [*agrees]}}
    right:
      - &delete-after [":db update price:7 25", ":db commit", DEL price:7]
      - &set-after [":db update price:7 25", ":db commit", SET price:7 25]
      - &delete-before [":db update price:7 25", DEL price:7, ":db commit"]
    wrong:
      - {lines: &set-before [":db update price:7 25", SET price:7 25, ":db commit"], fails: rollback}
      - {lines: [":db update price:7 25", ":db commit"], fails: agrees}
      - {lines: SET price:7 25, fails: row}

  - id: reader
    setup: *cached
    actors: *shop
    checks:
      - *raised
      - *agrees
      - *rollback
      - rival: {send: ":db read price:7", checks: [*agrees]}
    right:
      - *delete-after
      - *set-after
      - &delete-twice [DEL price:7, ":db update price:7 25", ":db commit", UNLINK price:7]
    wrong:
      - {lines: *delete-before, fails: rival}
      - {lines: [DEL price:7, ":db update price:7 25", ":db commit"], fails: rival}
      - {lines: *set-before, fails: rollback}

  - id: two-writers
    setup: *cached
    actors: *shop
    checks:
      - *raised
      - *agrees
      - rival:
          send: [":db update price:7 30", ":db commit", DEL price:7, ":db read price:7"]
          checks: [*agrees]
    right:
      - *delete-after
      - *delete-twice
    wrong:
      - {lines: *set-after, fails: rival}
      - {lines: [":db update price:7 25", ":db commit", SET price:7 25 XX], fails: rival}
      - {lines: *delete-before, fails: rival}

  - id: backstop
    setup: *cached
    actors: *shop
    checks:
      - *raised
      - *agrees
      - crash:
          checks:
            - any_of:
                - *agrees
                - ttl: {key: "price:7", at_most: 60s}
      - *rollback
      - rival: {send: ":db read price:7", checks: [*agrees]}
    right:
      - [EXPIRE price:7 60, ":db update price:7 25", ":db commit", DEL price:7]
      - *delete-twice
    wrong:
      - {lines: *delete-after, fails: crash}
      - {lines: [":db update price:7 25", ":db commit", SET price:7 25 EX 60], fails: crash}
      - {lines: [":db update price:7 25", SET price:7 25 EX 60, ":db commit"], fails: rollback}
      - {lines: *delete-before, fails: rival}

  - id: repair
    vars:
      bad: {between: [1, 3]}
    setup: |
      MSET price:1 10 price:2 20 price:3 30
      INCRBY price:{bad} 5
      HSET cart:ana 2 1
    actors:
      - database: {rows: {"price:1": 10, "price:2": 20, "price:3": 30}}
    checks:
      - *agrees
      - id: truth
        row: {key: "price:{bad}", is: "{bad*10}"}
      - unchanged: ["cart:ana"]
    right:
      - DEL price:{bad}
      - SET price:{bad} {bad*10}
      - ":scan MATCH price:* EACH UNLINK"
    wrong:
      - {lines: FLUSHALL, fails: unchanged}
      - {lines: [":db update price:{bad} {bad*10+5}", ":db commit"], fails: truth}

  - id: restart
    kind: prediction
    script: SET order:981 paid
    answer: b

  - id: rebuild
    vars:
      n: {between: [20, 60]}
    actors:
      - database: {rows: {"sold:mug": "{n}", "sold:pen": "{n+31}", "sold:cap": "{n-12}"}}
    checks:
      - &whole {value: {key: bestsellers, type: zset, is: {mug: "{n}", pen: "{n+31}", cap: "{n-12}"}}}
      - id: whole
        crash:
          checks:
            - any_of:
                - absent: [bestsellers]
                - *whole
      - id: twice
        replay: {times: 2, checks: [*whole]}
    right:
      - ZADD bestsellers {n} mug {n+31} pen {n-12} cap
      - ["ZADD next {n} mug", "ZADD next {n+31} pen", "ZADD next {n-12} cap", RENAME next bestsellers]
      - [MULTI, "ZADD bestsellers {n} mug", "ZADD bestsellers {n+31} pen {n-12} cap", EXEC]
    wrong:
      - {lines: ["ZADD bestsellers {n} mug", "ZADD bestsellers {n+31} pen {n-12} cap"], fails: whole}
      - lines: [MULTI, "ZINCRBY bestsellers {n} mug", "ZINCRBY bestsellers {n+31} pen", "ZINCRBY bestsellers {n-12} cap", EXEC]
        fails: twice
