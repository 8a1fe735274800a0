skills: [streams]
steps:
  - id: log
    kind: demonstration
    script: |
      XADD orders * item teapot qty 1
      XADD orders * item mug qty 4
      XRANGE orders - +
    checks:
      - value: {key: orders, type: stream, count: 2}

  - id: append
    setup: &orders |
      XADD orders 1-0 item teapot
      XADD orders 2-0 item mug
      XADD orders 3-0 item tray
    checks:
      - id: added
        any_of:
          - value: {key: orders, is: [item, teapot, item, mug, item, tray, qty, 2, item, kettle]}
          - value: {key: orders, is: [item, teapot, item, mug, item, tray, item, kettle, qty, 2]}
      - id: any-time
        rival:
          send: XADD orders * item spoon
          checks:
            - value: {key: orders, count: 5}
    right:
      - XADD orders * item kettle qty 2
      - XADD orders * qty 2 item kettle
    wrong:
      - {lines: XADD orders 4-0 item kettle qty 2, fails: any-time}
      - {lines: ["XADD orders * item kettle", "XADD orders * qty 2"], fails: any-time}
      - {lines: "XADD orders * kettle 2", fails: added}

  - id: catch-up
    skills: [streams, cost]
    setup: ":repeat 50000 XADD orders {i+1}-0 item mug"
    twin: [XDEL orders 30002-0, XADD orders 50001-0 item tray]
    checks:
      - reply:
          same_as:
            - XREAD COUNT 2 STREAMS orders 30000-0
            - XRANGE orders (30000-0 + COUNT 2
      - id: whole
        probe: {send: XLEN orders, unchanged: true}
      - budget: {steps: 600}
    right:
      - XREAD COUNT 2 STREAMS orders 30000-0
      - XREAD COUNT 2 BLOCK 0 STREAMS orders 30000
      - XRANGE orders (30000-0 + COUNT 2
      - XRANGE orders 30000-1 + COUNT 2
    wrong:
      - {lines: XREAD STREAMS orders 30000-0, fails: reply}
      - {lines: XRANGE orders 30000-0 + COUNT 2, fails: reply}
      - {lines: XRANGE orders 30001 30002, fails: reply}

  - id: groups
    kind: demonstration
    setup: *orders
    script: |
      XGROUP CREATE orders packers 0
      XREADGROUP GROUP packers ana COUNT 1 STREAMS orders >
      XREADGROUP GROUP packers bo COUNT 1 STREAMS orders >
      XACK orders packers 1-0
    checks:
      - probe: {send: XINFO GROUPS orders, field: pending, is: 1}

  - id: work
    setup: &packers
      - *orders
      - XGROUP CREATE orders packers 0
    checks:
      - id: taken
        probe: {send: XINFO GROUPS orders, field: last-delivered-id, is: 1-0}
      - id: done
        probe: {send: XINFO GROUPS orders, field: pending, is: 0}
      - id: reader
        probe: {send: XINFO CONSUMERS orders packers, has: ana}
      - unchanged: orders
      - id: acked
        replay:
          checks:
            - replied: {is: 1}
    right:
      - ["XREADGROUP GROUP packers ana COUNT 1 STREAMS orders >", XACK orders packers 1-0]
      - ["XREADGROUP GROUP packers ana COUNT 1 BLOCK 0 STREAMS orders >", XPENDING orders packers, XACK orders packers 1]
    wrong:
      - {lines: "XREADGROUP GROUP packers ana COUNT 1 STREAMS orders >", fails: done}
      - {lines: ["XREADGROUP GROUP packers ana STREAMS orders >", XACK orders packers 1-0], fails: taken}
      - {lines: [XREAD COUNT 1 STREAMS orders 0, XACK orders packers 1-0], fails: taken}
      - {lines: "XREADGROUP GROUP packers ana COUNT 1 NOACK STREAMS orders >", fails: acked}
      - {lines: ["XREADGROUP GROUP packers ana COUNT 1 NOACK STREAMS orders >", XACK orders packers 1-0], fails: acked}

  - id: still-there
    kind: prediction
    setup:
      - *orders
      - XGROUP CREATE orders packers 0
      - XREADGROUP GROUP packers ana STREAMS orders >
    script: |
      XACK orders packers 1-0 2-0
      XLEN orders

  - id: billing
    setup:
      - *orders
      - XGROUP CREATE orders packers 0
      - XREADGROUP GROUP packers ana COUNT 2 STREAMS orders >
      - XACK orders packers 1-0 2-0
    checks:
      - id: group
        probe: {send: XINFO GROUPS orders, has: [billing, packers, 2-0]}
      - id: history
        replay:
          after: XREADGROUP GROUP billing cy STREAMS orders >
          checks:
            - any_of:
                - replied: {has: [1-0, teapot]}
                - probe: {send: XPENDING orders billing, has: [1-0, 3-0]}
    right:
      - XGROUP CREATE orders billing 0
      - XGROUP CREATE orders billing 0-0 MKSTREAM
      - [XGROUP CREATE orders billing $, XGROUP SETID orders billing 0]
      - [XGROUP CREATE orders billing 0, "XREADGROUP GROUP billing cy STREAMS orders >"]
      - [XGROUP CREATE orders billing 0, "XREADGROUP GROUP billing cy STREAMS orders >", XACK orders billing 1-0]
    wrong:
      - {lines: XGROUP CREATE orders billing $, fails: history}
      - {lines: XGROUP CREATE orders billing 1-0, fails: history}
      - {lines: [XGROUP CREATE orders billing $, XRANGE orders - +], fails: history}
      - {lines: XGROUP CREATECONSUMER orders packers billing, fails: group}

  - id: crash
    kind: prediction
    setup:
      - *orders
      - XGROUP CREATE orders packers 0
      - XREADGROUP GROUP packers ana COUNT 1 STREAMS orders >
      - XCLAIM orders packers ana 0 1-0 IDLE 3600000 JUSTID
    script: XREADGROUP GROUP packers bo COUNT 1 STREAMS orders >
    answer: b
    checks:
      - probe: {send: XPENDING orders packers - + 9 bo, has: 2-0, lacks: 1-0}

  - id: claim
    setup:
      - *orders
      - XGROUP CREATE orders packers 0
      - XREADGROUP GROUP packers ana COUNT 1 STREAMS orders >
      - XCLAIM orders packers ana 0 1-0 IDLE 3600000 JUSTID
      - XREADGROUP GROUP packers cy COUNT 1 STREAMS orders >
      - XCLAIM orders packers cy 0 2-0 IDLE 5000 JUSTID
    checks:
      - id: claimed
        probe: {send: XPENDING orders packers - + 9 bo, has: 1-0}
      - id: busy
        probe: {send: XPENDING orders packers - + 9 cy, has: 2-0}
    right:
      - XAUTOCLAIM orders packers bo 60000 0
      - XAUTOCLAIM orders packers bo 60000 0-0 COUNT 10 JUSTID
      - [XPENDING orders packers IDLE 60000 - + 10, XCLAIM orders packers bo 60000 1-0]
      - XREADGROUP GROUP packers bo CLAIM 60000 COUNT 1 STREAMS orders >
    wrong:
      - {lines: XAUTOCLAIM orders packers bo 60 0, fails: busy}
      - {lines: "XREADGROUP GROUP packers bo STREAMS orders >", fails: claimed}
      - {lines: XACK orders packers 1-0, fails: claimed}

  - id: trim
    skills: [streams, memory]
    setup: ":repeat 50000 XADD orders {i+1}-0 item mug"
    view: xray
    checks:
      - id: short
        probe: {send: XLEN orders, at_least: 1000, at_most: 1100}
      - id: newest
        probe: {send: XRANGE orders 49001-0 49001-0, has: 49001-0}
    right:
      - XTRIM orders MAXLEN 1000
      - XTRIM orders MAXLEN ~ 1000 LIMIT 0
      - XTRIM orders MINID 49001
    wrong:
      - {lines: XTRIM orders MINID 1000, fails: short}
      - {lines: XTRIM orders MAXLEN ~ 1000, fails: short}
      - {lines: DEL orders, fails: newest}
