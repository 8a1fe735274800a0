skills: [scanning]
steps:
  - id: pattern
    kind: demonstration
    setup: MSET user:1 ana user:2 bo cart:1 mug cart:2 teapot page:home hello
    script: |
      KEYS user:*
      KEYS *:1

  - id: keys-cost
    kind: prediction
    skills: [scanning, cost]
    setup: &haystack |
      :fill keys 99999
      SET find_my_key here
    script: KEYS find_my_key
    answer: c

  - id: cursor
    kind: demonstration
    setup: ":fill keys 25"
    script: |
      SCAN 0
      :scan

  - id: empty-page
    kind: prediction
    setup: *haystack
    script: SCAN 0 MATCH find_my_key
    answer: c

  - id: how-many
    kind: prediction
    skills: [scanning, round-trips]
    setup: *haystack
    script: ":scan MATCH find_my_key"
    ask: round_trips

  - id: count
    kind: lab
    lab: scan chart tradeoff
    free: [count]
    checks:
      - id: total
        figure: {of: total_time, at_most: 40ms}
      - id: stall
        figure: {of: longest_stall, at_most: 100us}
    right:
      - ":lab count 1000"
      - ":lab count 500"
    wrong:
      - {lines: ":lab count 100", fails: total}
      - {lines: ":lab count 100000", fails: stall}

  - id: clean-up
    setup:
      - *haystack
      - ":repeat 300 SET tmp:{i} x"
      - CONFIG SET slowlog-log-slower-than 2000
      - SLOWLOG RESET
    checks:
      - id: gone
        keys: {match: "tmp:*", count: 0}
      - id: others
        probe: {send: DBSIZE, at_least: 100000}
      - budget: {round_trips: 1000}
      - id: stall
        replay:
          checks:
            - probe: {send: SLOWLOG LEN, is: 0}
    right:
      - ":scan MATCH tmp:* COUNT 1000 EACH UNLINK"
      - ":scan MATCH tmp:* COUNT 500 EACH DEL"
      - ":scan COUNT 10000 MATCH tmp:* EACH DEL"
    wrong:
      - {lines: ":scan MATCH tmp:* EACH UNLINK", fails: budget}
      - {lines: ":scan MATCH tmp:* COUNT 1000000 EACH UNLINK", fails: stall}
      - {lines: "DEL tmp:*", fails: gone}
      - {lines: FLUSHALL, fails: others}

  - id: twice
    kind: prediction
    lab: scan chart ways
    script: ":lab chart duplicates"
    answer: b
    checks:
      - figure: {of: duplicates, at_least: 1}

  - id: find-key
    setup: *haystack
    twin: RENAME find_my_key some_other_key
    checks:
      - reply:
          same_as:
            - EXISTS find_my_key
            - GET find_my_key
            - TYPE find_my_key
            - STRLEN find_my_key
            - TTL find_my_key
            - OBJECT ENCODING find_my_key
            - MEMORY USAGE find_my_key
            - DUMP find_my_key
            - KEYS find_my_key
      - unchanged: find_my_key
      - budget: {steps: 50}
    right:
      - EXISTS find_my_key
      - GET find_my_key
      - TYPE find_my_key
      - |
        KEYS find_my_key
        EXISTS find_my_key
    wrong:
      - {lines: KEYS find_my_key, fails: budget}
      - {lines: ":scan MATCH find_my_key", fails: budget}
      - {lines: SCAN 0 MATCH find_my_key COUNT 1000000, fails: budget}
      - {lines: SCAN 0 MATCH find_my_key, fails: reply}
      - {lines: EXISTS key:1, fails: reply}

  - id: index
    skills: [scanning, sets]
    vars:
      a: {between: [100, 499]}
      b: {between: [500, 999]}
    setup:
      - *haystack
      - ":repeat 1000 SET session:{i} someone"
      - MSET session:{a} ana session:{b} ana
      - SADD user:ana:sessions session:{a} session:{b}
    checks:
      - id: out
        absent: ["session:{a}", "session:{b}"]
      - id: index
        absent: user:ana:sessions
      - id: others
        keys: {match: "session:*", count: {at_least: 998}}
      - budget: {steps: 200}
    right:
      - |
        SMEMBERS user:ana:sessions
        DEL session:{a} session:{b} user:ana:sessions
      - |
        SMEMBERS user:ana:sessions
        UNLINK session:{a}
        UNLINK session:{b}
        SREM user:ana:sessions session:{a} session:{b}
    wrong:
      - {lines: DEL user:ana:sessions, fails: out}
      - {lines: "DEL session:{a} session:{b}", fails: index}
      - {lines: ":scan MATCH session:* COUNT 1000 EACH DEL", fails: others}

  - id: remedies
    kind: demonstration
    lab: scan chart ways
