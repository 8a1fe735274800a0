skills: [diagnosis, memory]
steps:
  - id: profile
    kind: demonstration
    setup:
      - &shop |
        :repeat 4000 RPUSH cart:{i} {rand:900} {rand:900} {rand:900}
        :repeat 1000 HSET user:{i} visits {rand:50}
      - ":fill list emails 5000"
    script: |
      DBSIZE
      :bigkeys

  - id: every-key
    kind: prediction
    setup: [*shop, ":fill list emails 5000"]
    script: ":bigkeys"
    answer: c

  - id: longest
    skills: [diagnosis, lists]
    vars:
      n: {between: [1000, 3999]}
    setup: [*shop, "DEL cart:{n}", ":fill list cart:{n} 20000"]
    checks:
      - id: trimmed
        value: {key: "cart:{n}", count: 100, has: [m19900, m19999]}
    right:
      - LTRIM cart:{n} -100 -1
      - LTRIM cart:{n} 19900 19999
      - LPOP cart:{n} 19900
    wrong:
      - LTRIM cart:{n} 0 99
      - DEL cart:{n}

  - id: by-bytes
    kind: prediction
    setup: [*shop, ":fill list emails 5000", ":repeat 20 RPUSH export {bytes:10000}"]
    script: ":memkeys"
    answer: b
    checks:
      - probe: {send: MEMORY USAGE export, at_least: 200000}
      - probe: {send: MEMORY USAGE emails, at_most: 40000}

  - id: heaviest
    vars:
      n: {between: [100, 999]}
    setup: [*shop, ":fill hash stock 2000", ":repeat 1 HSET user:{n} photo {bytes:900000}"]
    checks:
      - id: photo
        value: {key: "user:{n}", has: [visits], lacks: [photo]}
      - unchanged: stock
    right:
      - HDEL user:{n} photo
      - |
        :memkeys
        HKEYS user:{n}
        HDEL user:{n} photo
    wrong:
      - {lines: DEL stock, fails: unchanged}
      - {lines: "DEL user:{n}", fails: photo}

  - id: share
    kind: prediction
    lab: bigkeys keys 50k chart running
    script: ":lab chart bytes"
    answer: c
    checks:
      - figure: {of: biggest_share, at_least: 1%, at_most: 2.5%}

  - id: prefix
    skills: [diagnosis, expiry, scanning]
    vars:
      leak: {one_of: [search, viewed, preview]}
    setup:
      - *shop
      - ":repeat 6000 SET {leak}:{i} {bytes:120}"
      - ":repeat 1500 SET page:{i} {bytes:200} EX 600"
      - ":fill list emails 20000"
    checks:
      - id: deadline
        ttl: {key: "{leak}:4321", is: 7d}
      - id: later
        replay:
          after: ":wait 8d"
          checks:
            - keys: {match: "{leak}:*", count: 0}
            - kept: {match: "cart:*"}
            - kept: {match: "user:*"}
            - kept: {match: emails}
    right:
      - ":scan MATCH {leak}:* COUNT 1000 EACH EXPIRE 604800"
      - ":scan MATCH {leak}* EACH PEXPIRE 604800000"
    wrong:
      - {lines: "EXPIRE {leak}:4321 604800", fails: later}
      - {lines: ":scan COUNT 1000 EACH EXPIRE 604800", fails: later}
      - {lines: ":scan MATCH {leak}:* COUNT 1000 EACH UNLINK", fails: deadline}

  - id: retention
    kind: lab
    skills: [memory, expiry]
    lab: bigkeys keys 50k chart prefixes
    free: [ttl]
    checks:
      - figure: {of: memory, at_most: 4mb}
      - id: largest
        figure: {of: memory, at_most: 4mb, largest: ttl}
    right:
      - ":lab ttl 90d"
    wrong:
      - {lines: ":lab ttl 365d", fails: figure}
      - {lines: ":lab ttl 1d", fails: largest}

  - id: at-scale
    kind: demonstration
    lab: bigkeys keys 50k chart running
