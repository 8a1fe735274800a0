skills: [eviction]
steps:
  - id: limit
    kind: demonstration
    setup: &pages ":repeat 12000 SET page:{i} {bytes:200}"
    script: |
      CONFIG GET maxmemory
      CONFIG GET maxmemory-policy
    checks:
      - probe: {send: CONFIG GET maxmemory, field: maxmemory, is: 0}

  - id: full
    kind: prediction
    setup: [*pages, CONFIG SET maxmemory 3mb]
    script: SET page:new hello
    answer: c
    checks:
      - reply: {error: OOM}
      - kept: {match: "page:*"}

  - id: cache
    setup: *pages
    checks:
      - id: limit
        probe: {send: CONFIG GET maxmemory, field: maxmemory, at_least: 3000000, at_most: 3145728}
      - id: policy
        probe: {send: CONFIG GET maxmemory-policy, field: maxmemory-policy, is: allkeys-lru}
    right:
      - CONFIG SET maxmemory 3mb maxmemory-policy allkeys-lru
      - |
        CONFIG SET maxmemory 3000000
        CONFIG SET maxmemory-policy allkeys-lru
    wrong:
      - {lines: CONFIG SET maxmemory 3mb, fails: policy}
      - {lines: CONFIG SET maxmemory-policy allkeys-lru, fails: limit}
      - {lines: CONFIG SET maxmemory 3mb maxmemory-policy volatile-lru, fails: policy}

  - id: oldest
    kind: prediction
    setup: |
      SET page:first hello
      :wait 1h
      :repeat 7000 SET page:{i} {bytes:200}
      CONFIG SET maxmemory 3mb maxmemory-policy allkeys-lru
      :wait 1h
      GET page:first
      :wait 5s
    script: |
      :repeat 3000 SET new:{i} {bytes:200}
      EXISTS page:first
    answer: b
    checks:
      - value: {key: "page:first"}
      - probe: {send: INFO stats, field: evicted_keys, at_least: 1500}

  - id: policies
    kind: demonstration
    lab: pareto chart policies

  - id: sweep
    kind: lab
    lab: pareto policy allkeys-lru chart sweep
    free: [policy]
    checks:
      - id: hits
        figure: {of: sweep_hit_rate, at_least: 65%}
      - id: writes
        figure: {of: refused_writes, at_most: 0}
    right:
      - ":lab policy allkeys-lfu"
    wrong:
      - {lines: ":lab policy allkeys-random", fails: hits}
      - {lines: ":lab policy noeviction", fails: writes}

  - id: no-ttls
    kind: prediction
    setup: [*pages, CONFIG SET maxmemory 3mb maxmemory-policy volatile-lru]
    script: SET page:new hello
    answer: b
    checks:
      - reply: {error: OOM}

  - id: wallets
    setup: |
      :repeat 2000 SET wallet:{i} 100
      :wait 1h
      :repeat 12000 SET page:{i} {bytes:200} EX 86400
      CONFIG SET maxmemory 3mb
    checks:
      - id: evicts
        probe: {send: CONFIG GET maxmemory-policy, field: maxmemory-policy, lacks: [noeviction]}
      - &same_limit
        id: limit
        probe: {send: CONFIG GET maxmemory, field: maxmemory, unchanged: true}
      - kept: {match: "wallet:*"}
      - id: later
        replay:
          after: ":repeat 9000 SET page:new:{i} {bytes:200} EX 86400"
          checks:
            - kept: {match: "wallet:*"}
    right:
      - CONFIG SET maxmemory-policy volatile-lru
      - CONFIG SET maxmemory-policy volatile-lfu
      - CONFIG SET maxmemory-policy volatile-random
      - CONFIG SET maxmemory-policy volatile-ttl
    wrong:
      - {lines: CONFIG SET maxmemory-policy allkeys-lru, fails: kept}
      - {lines: CONFIG SET maxmemory 0 maxmemory-policy volatile-lru, fails: limit}
      - lines: |
          :scan MATCH page:* COUNT 1000 EACH UNLINK
          CONFIG SET maxmemory-policy allkeys-lru
        fails: later

  - id: soonest
    setup: |
      :repeat 500 SET session:{i} {bytes:200} EX 86400
      :wait 1h
      :repeat 10000 SET preview:{i} {bytes:200} EX 600
      CONFIG SET maxmemory 3mb
    checks:
      - id: evicts
        probe: {send: CONFIG GET maxmemory-policy, field: maxmemory-policy, lacks: [noeviction]}
      - *same_limit
      - kept: {match: "session:*"}
      - id: later
        replay:
          after: ":repeat 8000 SET preview:new:{i} {bytes:200} EX 600"
          checks:
            - kept: {match: "session:*"}
    right:
      - CONFIG SET maxmemory-policy volatile-ttl
    wrong:
      - {lines: CONFIG SET maxmemory-policy volatile-lru, fails: kept}
      - {lines: CONFIG SET maxmemory-policy volatile-random, fails: kept}
      - {lines: CONFIG SET maxmemory 1gb maxmemory-policy volatile-lru, fails: limit}
