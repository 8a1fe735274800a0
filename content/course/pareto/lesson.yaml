skills: [caching]
steps:
  - id: skewed
    kind: demonstration
    lab: pareto chart popularity
    checks:
      - figure: {of: top20_share, at_least: 79%, at_most: 81%}

  - id: aside
    kind: demonstration
    script: |
      GET product:7
      SET product:7 "Blue mug, 12.00" EX 300
      GET product:7
    checks:
      - ttl: {key: "product:7"}

  - id: fill
    checks:
      - value: {key: "product:42", is: "Teapot, 30.00"}
      - id: deadline
        ttl: {key: "product:42", is: 600s}
    right:
      - SET product:42 "Teapot, 30.00" EX 600
      - SETEX product:42 600 "Teapot, 30.00"
      - SET product:42 "Teapot, 30.00" NX PX 600000
      - |
        SET product:42 "Teapot, 30.00"
        EXPIRE product:42 600
    wrong:
      - {lines: 'SET product:42 "Teapot, 30.00"', fails: deadline}
      - {lines: 'SET product:42 "Teapot, 30.00" EX 10', fails: deadline}
      - {lines: SET product:42 Teapot EX 600, fails: value}

  - id: stale
    key: product:42
    setup: |
      :repeat 50 SET product:{i} "Mug no. {i}, 12.00" EX 600
      SET product:42 "Teapot, 30.00" EX 600
    checks:
      - absent: product:42
      - id: others
        keys: {match: "product:*", count: {at_least: 49}}
    right:
      - DEL product:42
      - UNLINK product:42
      - GETDEL product:42
      - EXPIRE product:42 0
    wrong:
      - {lines: FLUSHALL, fails: others}
      - {lines: 'SET product:42 ""', fails: absent}

  - id: fifth
    kind: prediction
    lab: pareto chart popularity
    free: [cache-percent]
    script: ":lab cache-percent 20 chart time"
    answer: b
    checks:
      - figure: {of: hit_rate, at_least: 68%, at_most: 75%}

  - id: size
    kind: lab
    lab: pareto cache-percent 10 chart size
    free: [cache-percent]
    checks:
      - figure: {of: hit_rate, at_least: 80%}
      - id: smallest
        figure: {of: hit_rate, at_least: 80%, smallest: cache-percent}
    right:
      - ":lab cache-percent 40"
      - ":lab cache-percent 37"
    wrong:
      - {lines: ":lab cache-percent 20", fails: figure}
      - {lines: ":lab cache-percent 100", fails: smallest}

  - id: load
    kind: prediction
    lab: pareto chart size
    free: [cache-percent]
    script: ":lab cache-percent 70 chart load"
    answer: c
    checks:
      - figure: {of: hit_rate, at_least: 91%, at_most: 93%}
      - figure: {of: database_load, at_least: 35, at_most: 45}

  - id: fresh
    kind: lab
    skills: [caching, expiry]
    lab: pareto cache-percent 100 ttl 2s chart time
    free: [ttl]
    checks:
      - figure: {of: database_load, at_most: 95}
      - id: smallest
        figure: {of: database_load, at_most: 95, smallest: ttl}
    right:
      - ":lab ttl 30s"
    wrong:
      - {lines: ":lab ttl 10s", fails: figure}
      - {lines: ":lab ttl none", fails: smallest}

  - id: uniform
    kind: prediction
    lab: pareto chart popularity
    free: [skew]
    script: ":lab skew 20 chart skew"
    answer: a
    checks:
      - figure: {of: hit_rate, at_least: 18%, at_most: 23%}

  - id: stampede
    kind: lab
    lab: pareto chart stampede
    free: [cache-percent, lock]
    checks:
      - figure: {of: stampede_queries, at_most: 1}
    right:
      - ":lab lock on"
    wrong:
      - ":lab cache-percent 100"
