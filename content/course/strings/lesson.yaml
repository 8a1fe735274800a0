skills: [strings]
steps:
  - id: bytes
    kind: demonstration
    script: |
      SET page:home "<h1>Tea shop</h1>"
      SET logo "\x89PNG\x00\xff"
      STRLEN logo
    checks:
      - probe: {send: STRLEN logo, is: 6}

  - id: cache-page
    checks:
      - id: page
        value: {key: "page:tea", type: string, is: '<a href="/tea">Green tea</a>'}
    right:
      - SET page:tea '<a href="/tea">Green tea</a>'
      - SET page:tea "<a href=\"/tea\">Green tea</a>"
      - SET page:tea '<a href="/tea">Green tea</a>' EX 3600
      - MSET page:tea '<a href="/tea">Green tea</a>'
    wrong:
      - {lines: SET page:tea "<a href=/tea>Green tea</a>", fails: page}
      - {lines: SET page:tea "<a href='/tea'>Green tea</a>", fails: page}

  - id: add-one
    kind: prediction
    skills: [counters]
    script: |
      SET views "10"
      INCR views
    answer: c
    checks:
      - value: {key: views, is: 11}

  - id: counter
    skills: [counters]
    setup: SET counter 100
    checks:
      - value: {key: counter, is: 152}
      - id: safe
        rival:
          send: INCR counter
          checks:
            - value: {key: counter, is: 153}
    right:
      - INCRBY counter 52
      - DECRBY counter -52
      - INCRBYFLOAT counter 52
      - 52 INCR counter
      - EVAL "return redis.call('SET', KEYS[1], redis.call('GET', KEYS[1]) + 52)" 1 counter
      - |
        GET counter
        INCRBY counter 50
        INCRBY counter 2
      - |
        WATCH counter
        GET counter
        MULTI
        SET counter 152
        EXEC
    wrong:
      - {lines: SET counter 152, fails: safe}
      - lines: |
          GET counter
          MULTI
          SET counter 152
          EXEC
        fails: safe
      - {lines: INCR counter, fails: value}

  - id: claim
    checks:
      - id: ana
        value: {key: coupon, type: string, is: ana}
      - id: first
        rival:
          send: SET coupon bo NX
          checks:
            - value: {key: coupon, is: bo}
    right:
      - SET coupon ana NX
      - SETNX coupon ana
      - MSETNX coupon ana
      - SET coupon ana NX GET
      - |
        GET coupon
        SET coupon ana NX
      - |
        WATCH coupon
        GET coupon
        MULTI
        SET coupon ana
        EXEC
    wrong:
      - {lines: SET coupon ana, fails: first}
      - lines: |
          EXISTS coupon
          SET coupon ana
        fails: first
      - {lines: SET coupon ana XX, fails: ana}

  - id: refresh
    kind: prediction
    setup: SET page:tea "<h1>Tea</h1>"
    script: SET page:mug "<h1>Mug</h1>" XX
    answer: b
    checks:
      - absent: page:mug

  - id: swap
    skills: [counters]
    setup: SET visits 731
    twin: SET visits 58
    checks:
      - reply: {}
      - {id: reset, value: {key: visits, is: 0}}
      - id: safe
        rival:
          send: INCR visits
          checks:
            - any_of:
                - replied: {is: 732}
                - value: {key: visits, is: 1}
    right:
      - SET visits 0 GET
      - GETSET visits 0
      - |
        GETDEL visits
        SETNX visits 0
      - |
        GET visits
        DECRBY visits 731
      - |
        GET visits
        SET visits 0 GET
      - |
        MULTI
        GET visits
        SET visits 0
        EXEC
      - |
        WATCH visits
        GET visits
        MULTI
        SET visits 0
        EXEC
      - EVAL "local n = redis.call('GET', KEYS[1]) redis.call('SET', KEYS[1], 0) return n" 1 visits
    wrong:
      - {lines: SET visits 0, fails: reply}
      - {lines: GETDEL visits, fails: reset}
      - lines: |
          GET visits
          SET visits 0
        fails: safe
      - lines: |
          :pipeline
          GET visits
          SET visits 0
          :end
        fails: safe

  - id: prices
    skills: [round-trips]
    setup: |
      :repeat 20000 SET price:{i} {i*37%900+100}
    twin: MSET price:7 11 price:42 22 price:512 33 price:9000 44
    checks:
      - reply: {any_order: true}
      - budget: {steps: 200, round_trips: 1}
    right:
      - MGET price:7 price:42 price:512 price:9000
      - MGET price:9000 price:512 price:42 price:7
      - EVAL "return redis.call('MGET', unpack(KEYS))" 4 price:7 price:42 price:512 price:9000
      - |
        :pipeline
        GET price:7
        GET price:42
        GET price:512
        GET price:9000
        :end
    wrong:
      - lines: |
          GET price:7
          GET price:42
          GET price:512
          GET price:9000
        fails: reply
      - {lines: MGET price:7 price:42 price:512, fails: reply}
      - lines: |
          MULTI
          GET price:7
          GET price:42
          GET price:512
          GET price:9000
          EXEC
        fails: budget

  - id: pipeline
    skills: [round-trips, counters]
    setup: MSET orders 70 sold 200 stock 50
    checks:
      - {id: orders, value: {key: orders, is: 71}}
      - {id: sold, value: {key: sold, is: 203}}
      - {id: stock, value: {key: stock, is: 47}}
      - id: safe
        rival:
          send: [INCR orders, INCR sold, DECR stock]
          checks:
            - value: {key: orders, is: 72}
            - value: {key: sold, is: 204}
            - value: {key: stock, is: 46}
      - budget: {round_trips: 1}
    right:
      - |
        :pipeline
        INCR orders
        INCRBY sold 3
        DECRBY stock 3
        :end
      - |
        MGET orders sold stock
        :pipeline
        MULTI
        INCRBY stock -3
        INCRBY sold 3
        INCRBY orders 1
        EXEC
        :end
      - EVAL "redis.call('INCR', KEYS[1]) redis.call('INCRBY', KEYS[2], 3) redis.call('DECRBY', KEYS[3], 3)" 3 orders sold stock
    wrong:
      - lines: |
          INCR orders
          INCRBY sold 3
          DECRBY stock 3
        fails: budget
      - {lines: MSET orders 71 sold 203 stock 47, fails: safe}

  - id: encodings
    kind: demonstration
    skills: [memory]
    view: xray
    script: |
      SET note 100
      SET note "green tea"
      APPEND note ", loose leaf"
    checks:
      - probe: {send: OBJECT ENCODING note, is: raw}
