skills: [expiry]
steps:
  - id: countdown
    kind: demonstration
    script: |
      SET code:ana 4821 EX 120
      TTL code:ana
      :wait 121s
      GET code:ana
    checks:
      - absent: code:ana

  - id: session
    checks:
      - id: cart
        value: {key: "login:7", type: string, is: cart=0}
      - id: deadline
        ttl: {key: "login:7", is: 30m}
      - crash:
          checks:
            - any_of:
                - ttl: {key: "login:7"}
                - absent: login:7
    right:
      - SET login:7 cart=0 EX 1800
      - SET login:7 cart=0 PX 1800000
      - SETEX login:7 1800 cart=0
      - [SET login:7 cart=0 EX 30, SET login:7 cart=0 EX 1800]
      - [MULTI, SET login:7 cart=0, EXPIRE login:7 1800, EXEC]
    wrong:
      - {lines: SET login:7 cart=0, fails: deadline}
      - {lines: SET login:7 cart=0 EX 30, fails: deadline}
      - {lines: SET login:7 cart=0 PX 1800, fails: deadline}
      - {lines: [SET login:7 cart=0, EXPIRE login:7 1800], fails: crash}

  - id: no-deadline
    kind: prediction
    setup: SET shop:name "Tea shop"
    script: |
      TTL shop:name
      TTL login:99
    answer: b
    checks:
      - probe: {send: TTL shop:name, is: -1}
      - probe: {send: TTL login:99, is: -2}

  - id: overwrite
    kind: prediction
    setup: &login SET login:42 cart=1 EX 600
    script: |
      SET login:42 cart=2
      TTL login:42
    answer: a
    checks:
      - ttl: {key: "login:42", is: none}

  - id: keep-ttl
    setup: *login
    checks:
      - value: {key: "login:42", is: cart=2}
      - id: deadline
        ttl: {key: "login:42", is: kept}
    right:
      - SET login:42 cart=2 KEEPTTL
      - SET login:42 cart=2 XX KEEPTTL
      - SETRANGE login:42 5 2
      - |
        PEXPIRETIME login:42
        SET login:42 cart=2 PXAT 1893456600000
    wrong:
      - {lines: SET login:42 cart=2, fails: deadline}
      - {lines: SET login:42 cart=2 EX 600, fails: deadline}
      - lines: |
          SET login:42 cart=2
          EXPIRE login:42 600
        fails: deadline

  - id: units
    setup: |
      HSET basket:7 tea 2 mug 1
      EXPIRE basket:7 900000
    checks:
      - id: deadline
        ttl: {key: "basket:7", is: 15m}
      - unchanged: basket:7
    right:
      - EXPIRE basket:7 900
      - PEXPIRE basket:7 900000
      - EXPIRE basket:7 900 LT
    wrong:
      - {lines: EXPIRE basket:7 900000, fails: deadline}
      - {lines: EXPIRE basket:7 15, fails: deadline}
      - {lines: PEXPIRE basket:7 900, fails: deadline}
      - {lines: SET basket:7 tea EX 900, fails: unchanged}

  - id: midnight
    setup: SET sale "20% off all tea"
    checks:
      - id: deadline
        probe: {send: PEXPIRETIME sale, is: 1893542400000}
      - unchanged: sale
      - id: late
        replay:
          before: ":wait 5s"
          checks:
            - probe: {send: PEXPIRETIME sale, is: 1893542400000}
    right:
      - EXPIREAT sale 1893542400
      - PEXPIREAT sale 1893542400000
      - GETEX sale EXAT 1893542400
      - SET sale "20% off all tea" EXAT 1893542400
    wrong:
      - {lines: EXPIRE sale 1893542400, fails: deadline}
      - {lines: EXPIRE sale 86400, fails: deadline}
      - {lines: PEXPIRE sale 86399900, fails: late}
      - {lines: PEXPIREAT sale 1893542400, fails: unchanged}

  - id: unread
    kind: prediction
    setup: ":repeat 10000 SET code:{i} {i+1000} EX 60"
    script: |
      :wait 70s
      DBSIZE
    answer: c
    checks:
      - probe: {send: DBSIZE, is: 0}

  - id: lazy
    kind: demonstration
    clock: pause
    setup: |
      :repeat 50000 SET login:{i} cart=0 EX 1800
      SET code:ana 4821 EX 1
    key: code:ana
    script: |
      :wait 1s
      DBSIZE
      GET code:ana
      DBSIZE
    checks:
      - probe: {send: DBSIZE, is: 50000}

  - id: full
    kind: prediction
    skills: [expiry, eviction]
    setup: |
      :repeat 30000 SET login:{i} cart=0
      CONFIG SET maxmemory 2mb
    script: SET login:new cart=0
    answer: c
    checks:
      - absent: login:new
      - probe: {send: DBSIZE, is: 30000}

  - id: backfill
    setup: |
      :repeat 5000 SET login:{i} cart=0
      :repeat 500 SET order:{i} paid
    checks:
      - id: logins
        ttl: {key: "login:3141", is: 30m}
      - id: orders
        ttl: {key: "order:271", is: none}
      - id: all
        replay:
          before: MSET login:guest cart=0 login:90210 cart=0
          after: ":wait 31m"
          checks:
            - keys: {match: "login:*", count: 0}
            - keys: {match: "order:*", count: 500}
    right:
      - ":scan MATCH login:* COUNT 1000 EACH EXPIRE 1800"
      - ":scan MATCH login:* EACH EXPIRE 1800 NX"
      - ":scan MATCH login* EACH PEXPIRE 1800000"
    wrong:
      - {lines: EXPIRE login:* 1800, fails: logins}
      - {lines: ":scan MATCH login:* EACH EXPIRE 30", fails: logins}
      - {lines: ":scan EACH EXPIRE 1800", fails: orders}
      - {lines: EXPIRE login:3141 1800, fails: all}
