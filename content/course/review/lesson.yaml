skills: [review]
steps:
  - id: checklist
    kind: demonstration

  - id: logout
    kind: review
    skills: [review, scanning]
    answer: b
    setup:
      - ":fill keys 100000"
      - MSET session:7:web a session:7:phone b
    script: |
      KEYS session:7:*
      KEYS session:8:*
    checks:
      - keys: {match: "session:*", count: 2}

  - id: product-page
    kind: review
    skills: [review, caching]
    answer: d
    script: |
      GET page:42
      SET page:42 <h1>Kettle</h1> EX 600
      GET page:42
      :wait 11m
    checks:
      - absent: ["page:42"]

  - id: search
    kind: review
    skills: [review, expiry]
    answer: a
    script: |
      :repeat 20000 SET search:q{i} {bytes:500}
      :wait 90d
      TTL search:q0
    checks:
      - keys: {match: "search:*", count: 20000}
      - ttl: {key: "search:q0", is: none}

  - id: add-to-cart
    kind: review
    skills: [review, expiry]
    answer: c
    setup: SET visit:9 cart=1 EX 1800
    key: "visit:9"
    script: |
      TTL visit:9
      SET visit:9 cart=2
      TTL visit:9
    checks:
      - ttl: {key: "visit:9", is: none}

  - id: likes
    kind: review
    skills: [review, atomicity]
    answer: b
    setup: SET likes:5 10 EX 86400
    key: "likes:5"
    script: |
      GET likes:5
      :client 2
      GET likes:5
      SET likes:5 11 KEEPTTL
      :client 1
      SET likes:5 11 KEEPTTL
    checks:
      - value: {key: "likes:5", is: 11}

  - id: new-arrivals
    kind: review
    skills: [review, ranges]
    answer: c
    setup: ":fill zset arrivals 100000"
    key: arrivals
    script: |
      ZRANGE arrivals 500 +inf BYSCORE LIMIT 0 20
      ZRANGE arrivals 500 +inf BYSCORE
    checks:
      - probe: {send: ZCOUNT arrivals 500 +inf, is: 99500}

  - id: best-sellers
    kind: review
    skills: [review, rankings]
    answer: d
    setup: ":fill zset sold 100000"
    key: sold
    script: |
      ZADD sold 250000 m7
      ZREVRANGE sold 0 9
    checks:
      - probe: {send: ZREVRANK sold m7, is: 0}

  - id: coupons
    kind: review
    skills: [review, scanning]
    answer: a
    setup:
      - ":fill keys 100000"
      - SET coupon:7:spring 10
    script: ":scan MATCH coupon:7:*"
    checks:
      - keys: {match: "coupon:*", count: 1}

  - id: receipts
    kind: review
    skills: [review, expiry]
    answer: b
    script: |
      :repeat 5000 SET receipt:{i} {bytes:2000} EX 31536000
      :wait 300d
      DBSIZE
    checks:
      - keys: {match: "receipt:*", count: 5000}

  - id: close-shop
    kind: review
    skills: [review, keys]
    answer: c
    setup:
      - ":fill set fans:3 100000"
      - ":fill set fans:4 100000"
    script: |
      UNLINK fans:4
      DEL fans:3
    checks:
      - absent: ["fans:3", "fans:4"]

  - id: night-job
    kind: review
    skills: [review, scanning]
    answer: d
    setup:
      - ":fill keys 100000"
      - ":repeat 30 SET thumb:v1:{i} png"
    script: ":scan MATCH thumb:v1:* COUNT 1000 EACH UNLINK"
    checks:
      - keys: {match: "thumb:*", count: 0}

  - id: gift-card
    kind: review
    skills: [review, consistency]
    answer: a
    script: |
      INCRBY credit:7 5000
      FLUSHALL
      GET credit:7
    checks:
      - absent: ["credit:7"]

  - id: checkout
    kind: review
    skills: [review, consistency]
    answer: b
    setup: SET stock:42 3 EX 3600
    key: "stock:42"
    script: |
      SET stock:42 2 EX 3600
      :wait 50m
      GET stock:42
    checks:
      - value: {key: "stock:42", is: 2}

  - id: order-history
    kind: review
    skills: [review, consistency]
    answer: c
    setup: LPUSH orders:7 101 102 103
    key: "orders:7"
    script: |
      FLUSHALL
      LPUSH orders:7 104
      LRANGE orders:7 0 19
    checks:
      - value: {key: "orders:7", is: [104]}

  - id: your-code
    kind: demonstration
