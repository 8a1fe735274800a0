skills: [rankings]
steps:
  - id: ranking
    kind: demonstration
    script: |
      ZADD board 40 ana 90 bo 65 cy
      ZADD board 95 ana
      ZRANGE board 0 -1
    checks:
      - value: {key: board, is: [cy, bo, ana]}

  - id: score
    skills: [rankings, counters]
    setup: ZADD board 95 ana 90 bo 65 cy
    checks:
      - id: raised
        value: {key: board, is: {ana: 95, bo: 90, cy: 100}}
      - id: safe
        rival:
          send: ZINCRBY board 5 cy
          checks:
            - value: {key: board, has: {cy: 105}}
    right:
      - ZINCRBY board 35 cy
      - ZADD board INCR 35 cy
      - |
        WATCH board
        ZSCORE board cy
        MULTI
        ZADD board 100 cy
        EXEC
    wrong:
      - {lines: ZADD board 100 cy, fails: safe}
      - {lines: ZADD board 35 cy, fails: raised}
      - {lines: ZINCRBY board cy 35, fails: raised}

  - id: ties
    kind: prediction
    script: |
      ZADD board 50 cy 50 ana 50 bo
      ZRANGE board 0 -1
    answer: a
    checks:
      - value: {key: board, is: [ana, bo, cy]}

  - id: born
    skills: [ranges]
    setup: ZADD born 1971 ana 1985 bo 1989 cy 1990 dan 1996 eve 2004 fay
    twin: ZADD born 1960 gus 1962 ida 2029 hal
    checks:
      - reply:
          any_order: true
          same_as:
            - ZRANGE born 1990 +inf BYSCORE
            - ZRANGE born 1990 +inf BYSCORE WITHSCORES
      - unchanged: born
    right:
      - ZRANGE born 1990 +inf BYSCORE
      - ZRANGE born (1989 inf BYSCORE WITHSCORES
      - ZRANGE born 1990 9999 BYSCORE
      - ZRANGE born +inf 1990 BYSCORE REV
      - ZRANGEBYSCORE born 1990 +inf
      - ZREVRANGEBYSCORE born +inf 1990
    wrong:
      - {lines: ZRANGE born 1990 2030, fails: reply}
      - {lines: ZRANGE born 1990 -1 BYSCORE, fails: reply}
      - {lines: ZRANGE born (1990 +inf BYSCORE, fails: reply}
      - {lines: ZRANGE born 3 -1, fails: reply}
      - {lines: ZRANGE born 1990 2025 BYSCORE, fails: reply}

  - id: top-three
    setup: &board ":fill zset board 100000"
    twin: ZADD board 500000 m7 400000 m4242 300000 m31
    checks:
      - reply:
          same_as:
            - ZRANGE board 0 2 REV
            - ZRANGE board 0 2 REV WITHSCORES
      - unchanged: board
      - budget: {steps: 500}
    right:
      - ZRANGE board 0 2 REV
      - ZRANGE board 0 2 REV WITHSCORES
      - ZREVRANGE board 0 2
      - ZRANGE board +inf -inf BYSCORE REV LIMIT 0 3
      - ZREVRANGEBYSCORE board +inf -inf LIMIT 0 3
    wrong:
      - {lines: ZRANGE board 0 2, fails: reply}
      - {lines: ZRANGE board 0 3 REV, fails: reply}
      - {lines: ZRANGE board -3 -1, fails: reply}
      - {lines: ZRANGE board 0 -1 REV, fails: reply}
      - {lines: ZRANGE board +inf 99997 BYSCORE REV, fails: reply}
      - {lines: ZPOPMAX board 3, fails: unchanged}

  - id: rank
    setup: *board
    twin: ZADD board 500000 m7 400000 m31
    checks:
      - reply:
          same_as:
            - ZREVRANK board m4242
            - ZREVRANK board m4242 WITHSCORE
      - unchanged: board
      - budget: {steps: 500}
    right:
      - ZREVRANK board m4242
      - ZREVRANK board m4242 WITHSCORE
      - [ZSCORE board m4242, ZCOUNT board (4242 +inf]
    wrong:
      - {lines: ZRANK board m4242, fails: reply}
      - {lines: ZSCORE board m4242, fails: reply}
      - {lines: ZRANGE board 0 -1 REV, fails: reply}

  - id: skiplist
    kind: demonstration
    skills: [rankings, cost]
    setup: *board
    view: xray
    script: ZRANK board m4242
    checks:
      - probe: {send: OBJECT ENCODING board, is: skiplist}

  - id: middle
    kind: prediction
    skills: [rankings, cost]
    setup: *board
    view: xray
    script: ZRANGE board 50000 50000
    answer: b

  - id: index
    kind: demonstration
    skills: [rankings, cost]
    setup: *board
    grow: ["LINDEX feed {mid}", "ZRANGE board {mid} {mid}"]
    script: ZRANGE board 50000 50000

  - id: skew
    kind: prediction
    skills: [ranges, cost]
    setup: &ratings |
      :repeat 1000 ZADD ratings {i} p{i}
      :repeat 49000 ZADD ratings 500 new{i}
    script: ZRANGE ratings 500 509 BYSCORE
    answer: c
    checks:
      - probe: {send: ZCOUNT ratings 500 509, is: 49010}

  - id: limit
    skills: [ranges, cost]
    setup: *ratings
    twin: |
      ZREMRANGEBYSCORE ratings 490 506
    checks:
      - reply:
          same_as:
            - ZRANGE ratings 500 509 BYSCORE LIMIT 0 5
            - ZRANGE ratings 500 509 BYSCORE LIMIT 0 5 WITHSCORES
      - unchanged: ratings
      - budget: {steps: 500}
    right:
      - ZRANGE ratings 500 509 BYSCORE LIMIT 0 5
      - ZRANGE ratings 500 (510 BYSCORE LIMIT 0 5 WITHSCORES
      - ZRANGEBYSCORE ratings 500 509 LIMIT 0 5
      - [ZRANGESTORE few ratings 500 509 BYSCORE LIMIT 0 5, ZRANGE few 0 -1]
    wrong:
      - {lines: ZRANGE ratings 500 509 BYSCORE, fails: reply}
      - {lines: ZRANGE ratings 500 504, fails: reply}
      - {lines: ZRANGE ratings 500 509 BYSCORE LIMIT 1 5, fails: reply}
      - {lines: [ZRANGESTORE all ratings 500 509 BYSCORE, ZRANGE all 0 4], fails: budget}
