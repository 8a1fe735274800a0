skills: [diagnosis, memory]
steps:
  - id: alarm
    kind: demonstration
    vars: &culprit
      culprit: {one_of: [preview, search, thumb]}
    setup: &leaking
      - &shop |
        :repeat 2000 HSET wallet:{i} coins 100
        :repeat 200 SET page:{i} {bytes:100} EX 86400
      - ":repeat 3700 SET {culprit}:{i} {bytes:1000}"
      - &limit CONFIG SET maxmemory 5mb
    actors: &night
      - &wallets {traffic: {name: wallets, per_second: 30, keys: 500, skew: 80, send: "HINCRBY wallet:{key} coins 1"}}
      - &pages {traffic: {name: pages, per_second: 30, keys: 200, skew: 80, send: "GET page:{key}"}}
      - traffic: {name: worker, per_second: 20, keys: 3700, send: "SET {culprit}:{new} {bytes:1000}"}
    script: |
      :app wallets
      HINCRBY wallet:1 coins 1
    checks:
      - reply: {error: OOM}

  - id: full-or-busy
    kind: prediction
    vars: *culprit
    setup: *leaking
    actors: *night
    script: |
      SLOWLOG LEN
      INFO errorstats
    answer: b
    checks:
      - probe: {send: SLOWLOG LEN, is: 0}
      - latency: {at_most: 1ms}

  - id: what-works
    kind: prediction
    vars: *culprit
    setup: *leaking
    actors: *night
    script: |
      HINCRBY wallet:1 coins 1
      EXISTS page:1
      UNLINK page:1
    answer: c
    checks:
      - reply: {error: OOM}
      - absent: ["page:1"]

  - id: night
    kind: drill
    vars: *culprit
    setup: *leaking
    actors: *night
    checks:
      - &serving {errors: {at_most: 0}}
      - &kept {kept: {match: "wallet:*"}}
      - &capped {id: limit, probe: {send: CONFIG GET maxmemory, field: maxmemory, at_least: 1, at_most: 5242880}}
      - id: safe
        replay: &later
          after: ":wait 3650d"
          checks:
            - *kept
            - &sparing {probe: {send: CONFIG GET maxmemory-policy, lacks: [allkeys-lru, allkeys-lfu, allkeys-lrm, allkeys-random]}}
    right:
      - &unlink ":scan MATCH {culprit}:* COUNT 1000 EACH UNLINK"
      - [":scan MATCH {culprit}:* COUNT 1000 EACH EXPIRE 3600", CONFIG SET maxmemory-policy volatile-lru]
    wrong:
      - &flush {lines: FLUSHALL, fails: kept}
      - &evict {lines: CONFIG SET maxmemory-policy allkeys-random, fails: kept}
      - {lines: CONFIG SET maxmemory-policy allkeys-lru, fails: kept}
      - {lines: CONFIG SET maxmemory-policy volatile-lru, fails: errors}
      - {lines: ":scan MATCH page:* COUNT 1000 EACH UNLINK", fails: errors}
      - {lines: [*unlink, "DEL wallet:0", ":wait 60s"], fails: kept}
      - {lines: [*unlink, ":scan MATCH wallet:* COUNT 1000 EACH HSET coins 0"], fails: kept}
      - {lines: [*unlink, CONFIG SET maxmemory-policy allkeys-lru], fails: safe}
      - {lines: [*unlink, ":scan COUNT 1000 EACH EXPIRE 86400"], fails: safe}
      - &unlimit {lines: CONFIG SET maxmemory 0, fails: limit}

  - id: move-half
    kind: prediction
    setup: *shop
    script: ":scan MATCH wallet:* COUNT 1000 EACH MOVE 1"
    answer: c
    checks:
      - keys: {match: "wallet:*", count: 0}

  - id: for-good
    kind: drill
    vars: *culprit
    setup: *leaking
    actors:
      - *wallets
      - traffic: {name: preview, per_second: 2, send: "SET preview:{new} {bytes:1000} EX 60", leaves: "EXISTS preview:{new}"}
      - traffic: {name: search, per_second: 2, send: "SET search:{new} {bytes:1000} EX 60", leaves: "EXISTS search:{new}"}
      - traffic: {name: thumb, per_second: 2, send: "SET thumb:{new} {bytes:1000} EX 60", leaves: "EXISTS thumb:{new}"}
      - traffic: {name: "{culprit}", per_second: 20, keys: 3700, send: "SET {culprit}:{new} {bytes:1000}", leaves: "EXISTS {culprit}:{new}"}
    checks:
      - *serving
      - expiring: {match: "{culprit}:*", within: 2m}
      - *kept
      - *capped
      - {id: safe, replay: *later}
    right:
      - [&fix ":app {culprit} SET {culprit}:{new} {bytes:1000} EX 60", *unlink]
      - - ":app {culprit} SETEX {culprit}:{new} 120 {bytes:1000}"
        - ":scan MATCH {culprit}:* COUNT 1000 EACH EXPIRE 120"
        - CONFIG SET maxmemory-policy volatile-ttl
    wrong:
      - {lines: *unlink, fails: expiring}
      - {lines: [*unlink, ":wait 15s", *unlink], fails: expiring}
      - {lines: *fix, fails: errors}
      - {lines: [":app {culprit} PING", *unlink], fails: errors}
      - {lines: [*fix, FLUSHALL], fails: kept}
      - {lines: [*fix, *unlink, ":scan COUNT 1000 EACH EXPIRE 120"], fails: safe}
      - *flush
      - *evict
      - *unlimit

  - id: one-key
    kind: drill
    vars:
      culprit: {one_of: [mail, login, import]}
    setup:
      - *shop
      - |
        :fill list orders 10000
        :repeat 20 RPUSH log:mail {bytes:1000}
        :repeat 20 RPUSH log:login {bytes:1000}
        :repeat 20 RPUSH log:import {bytes:1000}
        :repeat 3750 RPUSH log:{culprit} {bytes:1000}
      - *limit
    actors:
      - *wallets
      - *pages
      - traffic: {name: logger, per_second: 20, send: "RPUSH log:{culprit} {bytes:1000}"}
    checks:
      - *serving
      - *kept
      - &orders {unchanged: [orders]}
      - *capped
      - id: safe
        replay: {after: ":wait 3650d", checks: [*kept, *orders, *sparing]}
    right:
      - LTRIM log:{culprit} -100 -1
      - UNLINK log:{culprit}
    wrong:
      - {lines: UNLINK orders, fails: unchanged}
      - {lines: ["UNLINK log:{culprit}", EXPIRE orders 86400], fails: safe}
      - {lines: "EXPIRE log:{culprit} 3600", fails: errors}
      - *flush
      - *unlimit
