skills: [lists]
steps:
  - id: ends
    kind: demonstration
    script: |
      RPUSH feed p1 p2
      LPUSH feed p0
      LRANGE feed 0 -1
      RPOP feed
    checks:
      - value: {key: feed, is: [p0, p1]}

  - id: push-order
    kind: prediction
    script: |
      LPUSH feed p1 p2 p3
      LRANGE feed 0 -1
    answer: a
    checks:
      - value: {key: feed, is: [p3, p2, p1]}

  - id: cap
    setup: LPUSH feed p1 p2 p3 p4 p5
    checks:
      - id: five
        value: {key: feed, type: list, is: [p6, p5, p4, p3, p2]}
      - id: any-length
        replay:
          before: [DEL feed, LPUSH feed a b c d e f g h]
          checks:
            - value: {key: feed, is: [p6, h, g, f, e]}
    right:
      - |
        LPUSH feed p6
        LTRIM feed 0 4
      - |
        LTRIM feed 0 3
        LPUSH feed p6
      - |
        LPUSH feed p6
        LTRIM feed 0 5
        LTRIM feed 0 4
      - |
        MULTI
        LPUSH feed p6
        LTRIM feed 0 4
        EXEC
    wrong:
      - {lines: [LPUSH feed p6, LTRIM feed 0 5], fails: five}
      - {lines: [RPUSH feed p6, LTRIM feed -5 -1], fails: five}
      - {lines: [LPUSH feed p6, RPOP feed], fails: any-length}
      - {lines: [DEL feed, LPUSH feed p2 p3 p4 p5 p6], fails: any-length}

  - id: timeline
    setup: RPUSH timeline:ana p1 p2
    checks:
      - id: ana
        value: {key: "timeline:ana", is: [p1, p2, p3]}
      - id: partial
        absent: timeline:bo
      - id: cached
        replay:
          before: RPUSH timeline:bo p1 p2
          checks:
            - value: {key: "timeline:bo", is: [p1, p2, p3]}
    right:
      - |
        RPUSHX timeline:ana p3
        RPUSHX timeline:bo p3
      - |
        RPUSH timeline:ana p3
        RPUSHX timeline:bo p3
      - |
        :pipeline
        RPUSHX timeline:bo p3
        RPUSHX timeline:ana p3
        :end
    wrong:
      - lines: |
          RPUSH timeline:ana p3
          RPUSH timeline:bo p3
        fails: partial
      - {lines: RPUSH timeline:ana p3, fails: cached}
      - {lines: LPUSHX timeline:ana p3, fails: ana}

  - id: latest
    skills: [lists, cost]
    setup: &million ":fill list archive 1000000"
    twin: RPUSH archive x1 x2
    checks:
      - reply: {any_order: true}
      - unchanged: archive
      - budget: {steps: 300}
    right:
      - LRANGE archive -3 -1
      - |
        :pipeline
        LINDEX archive -1
        LINDEX archive -2
        LINDEX archive -3
        :end
    wrong:
      - {lines: LRANGE archive 0 2, fails: reply}
      - {lines: LRANGE archive -1 -3, fails: reply}
      - {lines: LRANGE archive 999997 999999, fails: reply}
      - {lines: RPOP archive 3, fails: unchanged}

  - id: middle
    kind: prediction
    skills: [lists, cost]
    setup: *million
    view: xray
    script: LINDEX archive 500000
    answer: b

  - id: growth
    kind: demonstration
    skills: [lists, cost]
    setup: *million
    grow: ["LINDEX archive {mid}", "LINDEX archive -1"]
    script: LINDEX archive 500000

  - id: worker
    skills: [queues]
    checks:
      - id: woken
        any_of:
          - received: {client: 1, has: mail}
          - received: {client: 2, has: mail}
      - id: oldest
        replay:
          before: LPUSH jobs old new newer
          checks:
            - probe: {send: LRANGE jobs 0 -1, lacks: old}
            - probe: {send: LINDEX jobs 0, is: mail}
    right:
      - |
        BRPOP jobs 0
        :client 2
        LPUSH jobs mail
      - |
        RPOP jobs
        BRPOP jobs 30
        :client 2
        LPUSH jobs mail
      - |
        BLMPOP 0 1 jobs RIGHT
        :client 2
        LPUSH jobs mail
      - |
        :client 2
        BRPOP jobs 0
        :client 1
        LPUSH jobs mail
    wrong:
      - {lines: [RPOP jobs, ":client 2", LPUSH jobs mail], fails: woken}
      - {lines: [LPUSH jobs mail, BRPOP jobs 0], fails: woken}
      - {lines: [BLPOP jobs 0, ":client 2", LPUSH jobs mail], fails: oldest}
      - {lines: [BRPOP jobs 0, ":client 2", RPUSH jobs mail], fails: oldest}

  - id: two-workers
    kind: prediction
    skills: [queues]
    setup: |
      :client 2
      BRPOP jobs 0
      :client 3
      BRPOP jobs 0
      :client 1
    script: LPUSH jobs mail
    answer: c
    checks:
      - received: {client: 2, has: mail}
      - blocked: 3

  - id: safe-take
    skills: [queues]
    setup: LPUSH jobs j1 j2 j3
    checks:
      - id: taken
        value: {key: working, type: list, is: [j1]}
      - id: rest
        value: {key: jobs, is: [j3, j2]}
      - crash:
          checks:
            - any_of:
                - value: {key: jobs, has: j1}
                - value: {key: working, has: j1}
      - id: waits
        replay:
          before: DEL jobs
          after: LPUSH jobs j9
          checks:
            - value: {key: working, is: [j9]}
    right:
      - BLMOVE jobs working RIGHT LEFT 0
      - BLMOVE jobs working RIGHT RIGHT 5
      - BRPOPLPUSH jobs working 0
    wrong:
      - {lines: [BRPOP jobs 0, LPUSH working j1], fails: crash}
      - {lines: [LPUSH working j1, BRPOP jobs 0], fails: waits}
      - {lines: LMOVE jobs working RIGHT LEFT, fails: waits}
      - {lines: BLMOVE jobs working LEFT LEFT 0, fails: taken}
