skills: [keys]
steps:
  - id: names
    kind: demonstration
    script: |
      SET user:1000:name Ana
      SADD user:1000:wishlist teapot
      SET order:77:status paid
      TYPE user:1000:wishlist
    checks:
      - keys: {match: "user:1000:*", count: 2}

  - id: name-it
    vars:
      n: {between: [200, 900]}
    setup: |
      SET order:77:status paid
      SET order:77:total 4200
    checks:
      - id: named
        value: {key: "order:{n}:status", type: string, is: shipped}
      - unchanged: order:77:status
    right:
      - SET order:{n}:status shipped
      - MSET order:{n}:status shipped
    wrong:
      - {lines: "SET order:status:{n} shipped", fails: named}
      - {lines: "SET Order:{n}:Status shipped", fails: named}
      - {lines: SET order:77:status shipped, fails: unchanged}

  - id: near-miss
    kind: prediction
    setup: SET user:1000:name Ana
    script: EXISTS user:1000:name User:1000:name user:1000

  - id: odd-names
    kind: prediction
    script: |
      SET "gift card" 1
      SET "\x00\xff" 2
      SET "" 3
    answer: c
    checks:
      - probe: {send: DBSIZE, is: 3}

  - id: long-name
    kind: demonstration
    script: |
      EVAL "return redis.sha1hex('red teapot, page 1')" 0
      EVAL "return redis.sha1hex('red teapot, page 2')" 0

  - id: overwrite
    kind: prediction
    setup: HSET cart:7 teapot 1 mug 4
    script: |
      SET cart:7 empty
      TYPE cart:7
    answer: b
    checks:
      - value: {key: "cart:7", type: string, is: empty}

  - id: cached
    skills: [keys, cost]
    setup: |
      :repeat 1 SET page:home {bytes:100000}
      :repeat 1 SET page:sale {bytes:100000}
      SET page:about hello
    twin: SET page:help hello
    checks:
      - reply:
          same_as:
            - EXISTS page:home page:sale page:help
      - kept: {match: "page:*"}
      - budget: {steps: 60}
    right:
      - EXISTS page:home page:sale page:help
      - EXISTS page:help page:home page:sale
      - TOUCH page:home page:sale page:help
    wrong:
      - {lines: MGET page:home page:sale page:help, fails: reply}
      - {lines: "EXISTS page:*", fails: reply}
      - {lines: EXISTS page:home page:about, fails: reply}
      - {lines: DEL page:home page:sale page:help, fails: kept}

  - id: star
    kind: prediction
    setup: MSET cart:1 mug cart:2 teapot cart:3 kettle
    script: DEL cart:*
    checks:
      - keys: {match: "cart:*", count: 3}

  - id: unlink
    skills: [keys, cost]
    setup: &sale |
      SET order:77:status paid
      :fill set sale:visitors 100000
    key: sale:visitors
    checks:
      - absent: sale:visitors
      - id: others
        unchanged: order:77:status
      - budget: {steps: 100}
    right:
      - UNLINK sale:visitors
      - [RENAME sale:visitors trash, UNLINK trash]
      - [CONFIG SET lazyfree-lazy-user-del yes, DEL sale:visitors]
    wrong:
      - {lines: DEL sale:visitors, fails: budget}
      - {lines: FLUSHALL ASYNC, fails: others}

  - id: growth
    kind: demonstration
    skills: [keys, cost]
    setup: *sale
    grow: ["DEL sale:visitors", "UNLINK sale:visitors"]

  - id: sort
    setup: SADD brands wedgwood alessi hario bodum
    twin: SADD brands denby
    checks:
      - reply: {}
      - unchanged: brands
    right:
      - SORT brands ALPHA
      - SORT_RO brands ASC ALPHA
      - [SORT brands ALPHA STORE sorted, LRANGE sorted 0 -1]
    wrong:
      - {lines: SORT brands, fails: reply}
      - {lines: SMEMBERS brands, fails: reply}
      - {lines: SORT brands ALPHA DESC, fails: reply}

  - id: sort-cost
    kind: prediction
    skills: [keys, cost]
    setup: ":fill set brands 20000"
    script: SORT brands ALPHA LIMIT 0 3
    answer: c
