steps:
  - id: tour
    kind: demonstration
    skills: [basics]
    setup: |
      HSET product:7 name Teapot price 2400 stock 12
      ZADD bestsellers 31 product:7 18 product:9
      SET session:ana cart=7 EX 1800
      RPUSH viewed:ana 9 7
    script: |
      HGETALL product:7
      ZRANGE bestsellers 0 1 REV
      TTL session:ana
      LRANGE viewed:ana 0 4

  - id: oversold
    skills: [hashes, counters]
    vars:
      id: {between: [100, 999]}
      stock: {between: [20, 90]}
      sold: {between: [2, 9]}
    setup: HSET product:{id} name Teapot price 2400 stock {stock}
    checks:
      - id: stock
        value: {key: "product:{id}", is: {name: Teapot, price: 2400, stock: "{stock-sold}"}}
      - id: safe
        rival:
          send: HINCRBY product:{id} stock -1
          checks:
            - value: {key: "product:{id}", has: {stock: "{stock-sold-1}"}}
    right:
      - HINCRBY product:{id} stock -{sold}
      - HINCRBYFLOAT product:{id} stock -{sold}
    wrong:
      - {lines: "HSET product:{id} stock {stock-sold}", fails: safe}
      - {lines: "HINCRBY product:{id} stock {sold}", fails: stock}

  - id: forever
    skills: [expiry, caching]
    vars:
      id: {between: [100, 999]}
      minutes: {between: [3, 15]}
    checks:
      - id: page
        value: {key: "page:{id}", is: Teapot}
      - id: deadline
        ttl: {key: "page:{id}", is: "{minutes}m"}
      - crash:
          checks:
            - any_of:
                - absent: page:{id}
                - ttl: {key: "page:{id}"}
    right:
      - SET page:{id} Teapot EX {minutes*60}
      - SETEX page:{id} {minutes*60} Teapot
      - [MULTI, "SET page:{id} Teapot", "EXPIRE page:{id} {minutes*60}", EXEC]
    wrong:
      - {lines: "SET page:{id} Teapot EX {minutes}", fails: deadline}
      - {lines: ["SET page:{id} Teapot", "EXPIRE page:{id} {minutes*60}"], fails: crash}

  - id: front-page
    skills: [rankings, cost]
    vars:
      n: {between: [4, 8]}
    setup: ":repeat 20000 ZADD bestsellers {i*7%20000} product:{i}"
    twin: ZADD bestsellers 90000 product:5 80000 product:77
    checks:
      - reply:
          same_as:
            - ZRANGE bestsellers 0 {n-1} REV
            - ZRANGE bestsellers 0 {n-1} REV WITHSCORES
      - unchanged: bestsellers
      - budget: {steps: 500}
    right:
      - ZRANGE bestsellers 0 {n-1} REV
      - ZREVRANGE bestsellers 0 {n-1} WITHSCORES
      - ZRANGE bestsellers +inf -inf BYSCORE REV LIMIT 0 {n}
    wrong:
      - {lines: ZRANGE bestsellers 0 -1 REV, fails: reply}
      - {lines: "ZRANGE bestsellers 0 {n} REV", fails: reply}
      - {lines: "ZPOPMAX bestsellers {n}", fails: unchanged}

  - id: viewed
    skills: [lists]
    vars:
      who: {one_of: [ana, bo, cy, dan]}
      id: {between: [100, 999]}
    setup: ":repeat 500 RPUSH viewed:{who} {i+1000}"
    checks:
      - id: newest
        probe: {send: "LINDEX viewed:{who} 0", is: "{id}"}
      - id: five
        value: {key: "viewed:{who}", is: ["{id}", 1000, 1001, 1002, 1003]}
    right:
      - ["LPUSH viewed:{who} {id}", "LTRIM viewed:{who} 0 4"]
      - ["LTRIM viewed:{who} 0 3", "LPUSH viewed:{who} {id}"]
    wrong:
      - {lines: ["LPUSH viewed:{who} {id}", "LTRIM viewed:{who} 0 5"], fails: five}
      - {lines: ["RPUSH viewed:{who} {id}", "LTRIM viewed:{who} 0 4"], fails: newest}

  - id: old-cache
    skills: [scanning, keys]
    vars:
      old: {between: [2, 8]}
    setup: |
      :repeat 1000 SET cache:v{old}:{i} page
      :repeat 1000 SET cache:v{old+1}:{i} page
      :repeat 500 SET order:{i} paid
    checks:
      - id: gone
        keys: {match: "cache:v{old}:*", count: 0}
      - id: current
        kept: {match: "cache:v{old+1}:*"}
      - id: orders
        kept: {match: "order:*"}
    right:
      - ":scan MATCH cache:v{old}:* COUNT 1000 EACH UNLINK"
      - ":scan MATCH cache:v{old}:* EACH DEL"
    wrong:
      - {lines: "DEL cache:v{old}:*", fails: gone}
      - {lines: ":scan MATCH cache:* COUNT 1000 EACH UNLINK", fails: current}

  - id: only-copy
    kind: prediction
    skills: [expiry, consistency]
    setup: |
      SET order:1001 paid EX 86400
    script: |
      :wait 25h
      GET order:1001
    answer: b
    checks:
      - absent: order:1001
