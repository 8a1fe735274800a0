skills: [atomicity]
steps:
  - id: lost
    kind: demonstration
    setup: SET likes 10
    actors:
      - rival: {name: bo, after: likes, send: INCR likes}
    script: |
      GET likes
      SET likes 11
      GET likes
    checks:
      - value: {key: likes, is: 11}

  - id: transfer
    setup: &coins MSET coins:ana 100 coins:bo 50
    checks:
      - id: moved
        probe: {send: MGET coins:ana coins:bo, is: [70, 80]}
      - rival:
          send: INCRBY coins:bo 5
          checks:
            - probe: {send: MGET coins:ana coins:bo, is: [70, 85]}
      - crash:
          checks:
            - any_of:
                - probe: {send: MGET coins:ana coins:bo, is: [100, 50]}
                - probe: {send: MGET coins:ana coins:bo, is: [70, 80]}
    right:
      - |
        MULTI
        DECRBY coins:ana 30
        INCRBY coins:bo 30
        EXEC
      - EVAL "redis.call('DECRBY', KEYS[1], 30) return redis.call('INCRBY', KEYS[2], 30)" 2 coins:ana coins:bo
      - |
        WATCH coins:ana coins:bo
        MGET coins:ana coins:bo
        MULTI
        MSET coins:ana 70 coins:bo 80
        EXEC
    wrong:
      - {lines: [DECRBY coins:ana 30, INCRBY coins:bo 30], fails: crash}
      - {lines: [":pipeline", DECRBY coins:ana 30, INCRBY coins:bo 30, ":end"], fails: crash}
      - {lines: MSET coins:ana 70 coins:bo 80, fails: rival}

  - id: no-rollback
    kind: prediction
    setup: [SET coins:ana 100, HSET coins:bo gold 50]
    script: |
      MULTI
      DECRBY coins:ana 30
      INCRBY coins:bo 30
      EXEC
      GET coins:ana
    answer: b
    checks:
      - value: {key: "coins:ana", is: 70}

  - id: queued
    kind: prediction
    setup: *coins
    script: |
      MULTI
      GET coins:ana
      EXEC
    answer: c

  - id: watch
    kind: demonstration
    setup: SET likes 10
    actors:
      - rival: {name: bo, after: likes, send: INCR likes}
    script: |
      WATCH likes
      GET likes
      MULTI
      SET likes 11
      EXEC
    checks:
      - value: {key: likes, is: 11}

  - id: double
    setup: SET points 100
    actors:
      - rival: {name: bo, after: points, send: INCRBY points 10}
    checks:
      - id: doubled
        any_of:
          - value: {key: points, is: 210}
          - value: {key: points, is: 220}
      - rival:
          send: INCR points
          checks:
            - value: {key: points, is: 202}
    right:
      - |
        WATCH points
        GET points
        MULTI
        SET points 200
        EXEC
        WATCH points
        GET points
        MULTI
        SET points 220
        EXEC
      - [GET points, WATCH points, GET points, MULTI, INCRBY points 110, EXEC]
      - EVAL "return redis.call('INCRBY', KEYS[1], redis.call('GET', KEYS[1]))" 1 points
    wrong:
      - {lines: [GET points, SET points 200], fails: doubled}
      - {lines: [GET points, GET points, SET points 220], fails: rival}
      - {lines: [GET points, MULTI, SET points 220, EXEC], fails: rival}
      - {lines: [GET points, WATCH points, MULTI, SET points 220, EXEC], fails: rival}

  - id: last-seat
    setup: SET seats 1
    checks:
      - id: sold
        value: {key: seats, is: 0}
      - rival:
          send: DECR seats
          checks:
            - value: {key: seats, is: 0}
      - id: one
        rival:
          send: INCRBY seats 5
          checks:
            - value: {key: seats, is: 5}
    right:
      - EVAL "if tonumber(redis.call('GET', KEYS[1])) > 0 then return redis.call('DECR', KEYS[1]) end" 1 seats
      - [WATCH seats, GET seats, MULTI, DECR seats, EXEC]
    wrong:
      - {lines: [GET seats, DECR seats], fails: rival}
      - {lines: [MULTI, GET seats, DECR seats, EXEC], fails: rival}
      - {lines: SET seats 0, fails: one}

  - id: lock
    checks:
      - value: {key: "lock:report", is: ana}
      - ttl: {key: "lock:report", is: 30s}
      - id: free
        replay:
          before: SET lock:report bo EX 3000
          checks:
            - value: {key: "lock:report", is: bo}
            - ttl: {key: "lock:report", is: kept}
      - crash:
          checks:
            - any_of:
                - absent: ["lock:report"]
                - ttl: {key: "lock:report"}
    right:
      - SET lock:report ana NX EX 30
      - SET lock:report ana PX 30000 NX
      - [MULTI, SETNX lock:report ana, EXPIRE lock:report 30 NX, EXEC]
    wrong:
      - {lines: SET lock:report ana EX 30, fails: free}
      - {lines: [MULTI, SETNX lock:report ana, EXPIRE lock:report 30, EXEC], fails: free}
      - {lines: SET lock:report ana NX, fails: ttl}
      - {lines: [SETNX lock:report ana, EXPIRE lock:report 30], fails: crash}

  - id: unlock
    setup: SET lock:report ana EX 3000
    checks:
      - absent: ["lock:report"]
      - rival:
          send: SET lock:report bo EX 30
          checks:
            - value: {key: "lock:report", is: bo}
    right:
      - DELEX lock:report IFEQ ana
      - EVAL "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end" 1 lock:report ana
      - [WATCH lock:report, GET lock:report, MULTI, DEL lock:report, EXEC]
    wrong:
      - {lines: [GET lock:report, DEL lock:report], fails: rival}
      - {lines: GETDEL lock:report, fails: rival}

  - id: limiter
    checks:
      - value: {key: "rate:ana", is: 1}
      - ttl: {key: "rate:ana", is: 60s}
      - id: later
        replay:
          before: SET rate:ana 4 EX 3000
          checks:
            - value: {key: "rate:ana", is: 5}
            - ttl: {key: "rate:ana", is: kept}
      - crash:
          checks:
            - any_of:
                - absent: ["rate:ana"]
                - ttl: {key: "rate:ana"}
    right:
      - |
        MULTI
        INCR rate:ana
        EXPIRE rate:ana 60 NX
        EXEC
      - [SET rate:ana 0 NX EX 60, INCR rate:ana]
      - EVAL "local n = redis.call('INCR', KEYS[1]) if n == 1 then redis.call('EXPIRE', KEYS[1], 60) end return n" 1 rate:ana
    wrong:
      - {lines: [INCR rate:ana, EXPIRE rate:ana 60 NX], fails: crash}
      - {lines: [MULTI, INCR rate:ana, EXPIRE rate:ana 60, EXEC], fails: later}
      - {lines: SET rate:ana 1 EX 60, fails: later}
