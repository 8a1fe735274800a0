skills: [pubsub]
steps:
  - id: broadcast
    kind: demonstration
    script: |
      :client 2
      SUBSCRIBE match:1
      :client 3
      SUBSCRIBE match:1
      :client 1
      PUBLISH match:1 goal
    checks:
      - received: {client: 2, has: goal}
      - received: {client: 3, has: goal}

  - id: listen
    checks:
      - id: heard
        received: {has: kickoff}
      - id: channel
        any_of:
          - probe: {send: PUBSUB NUMPAT, at_least: 1}
          - probe: {send: "PUBSUB NUMSUB match:1", field: "match:1", at_least: 1}
    right:
      - ["SUBSCRIBE match:1", ":client 2", "PUBLISH match:1 kickoff"]
      - [":client 2", "SUBSCRIBE match:1", ":client 1", "PUBLISH match:1 kickoff"]
      - [":client 3", "SUBSCRIBE match:1", ":client 2", "PUBLISH match:1 kickoff"]
      - ["PSUBSCRIBE match:*", ":client 2", "PUBLISH match:1 kickoff"]
    wrong:
      - {lines: ["PUBLISH match:1 kickoff", "SUBSCRIBE match:1"], fails: heard}
      - {lines: ["SUBSCRIBE match:1", "PUBLISH match:1 kickoff"], fails: heard}
      - {lines: ["BRPOP match:1 0", ":client 2", "LPUSH match:1 kickoff"], fails: channel}

  - id: reach
    kind: prediction
    setup: |
      :client 2
      SUBSCRIBE match:1
      :client 3
      SUBSCRIBE match:1 match:2
      :client 4
      SUBSCRIBE match:2
      :client 1
    script: PUBLISH match:1 goal

  - id: late
    kind: prediction
    script: |
      PUBLISH match:1 goal
      :client 2
      SUBSCRIBE match:1
    answer: c
    checks:
      - received: {client: 2, lacks: goal}
      - probe: {send: DBSIZE, is: 0}

  - id: pattern
    checks:
      - id: subscribed
        probe: {send: PUBSUB NUMPAT, at_least: 1}
      - id: matches
        replay:
          after: ["PUBLISH match:1 goal", "PUBLISH chat:1 hello", "PUBLISH match:907 card"]
          checks:
            - received: {is: [goal, card]}
    right:
      - PSUBSCRIBE match:*
      - PSUBSCRIBE match:[0-9]*
      - ["SUBSCRIBE match:*", "PSUBSCRIBE match:*"]
      - [":client 2", "PSUBSCRIBE match:*"]
    wrong:
      - {lines: "SUBSCRIBE match:*", fails: subscribed}
      - {lines: "PSUBSCRIBE *", fails: matches}
      - {lines: "PSUBSCRIBE match:?", fails: matches}

  - id: many
    kind: prediction
    skills: [pubsub, cost]
    setup: |
      :client 2
      :repeat 5000 PSUBSCRIBE fan:{i}:*
      :client 3
      SUBSCRIBE match:1
      :client 1
    script: PUBLISH match:1 goal
    answer: b

  - id: once
    skills: [pubsub, queues]
    setup: |
      :client 2
      SUBSCRIBE prizes
      :client 3
      SUBSCRIBE prizes
      :client 4
      BRPOP prizes 0
      :client 5
      BRPOP prizes 0
      :client 1
    checks:
      - id: paid
        received: {client: 4, has: ana}
      - id: only-once
        received: {is: [prizes, ana]}
    right:
      - LPUSH prizes ana
      - RPUSH prizes ana
    wrong:
      - {lines: PUBLISH prizes ana, fails: paid}
      - {lines: LPUSH prizes ana ana, fails: only-once}
      - {lines: [PUBLISH prizes ana, LPUSH prizes ana], fails: only-once}

  - id: history
    skills: [pubsub, streams]
    checks:
      - id: kept
        value: {key: "match:1", type: stream, is: [event, goal]}
    right:
      - XADD match:1 * event goal
      - XADD match:1 MAXLEN ~ 1000 * event goal
      - ["XADD match:1 * event goal", "PUBLISH match:1 goal"]
    wrong:
      - {lines: "PUBLISH match:1 goal", fails: kept}
      - {lines: "LPUSH match:1 goal", fails: kept}

  - id: three-ways
    kind: prediction
    skills: [pubsub, queues, streams]
    setup: |
      :client 2
      SUBSCRIBE live
      :client 3
      BRPOP queue 0
      :client 4
      XREAD BLOCK 0 STREAMS log $
      :client 1
    script: |
      PUBLISH live goal
      LPUSH queue goal
      XADD log * event goal
    answer: c
    checks:
      - received: {client: 2, has: goal}
      - received: {client: 3, has: goal}
      - received: {client: 4, has: goal}
      - keys: {match: "*", is: [log]}
