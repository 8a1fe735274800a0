skills: [sets]
steps:
  - id: unique
    kind: demonstration
    script: |
      SADD project:1000:tags 1 2 5
      SISMEMBER project:1000:tags 2
      SISMEMBER project:1000:tags 9
      SMEMBERS project:1000:tags
    checks:
      - value: {key: "project:1000:tags", is: [1, 2, 5]}

  - id: added
    kind: prediction
    setup: SADD project:1000:tags 1 2 5
    script: SADD project:1000:tags 5 77 77
    answer: a
    checks:
      - value: {key: "project:1000:tags", count: 4}

  - id: both-ways
    setup: |
      SADD project:1000:tags 1 2
      SADD project:1001:tags 2
      SADD tag:1:projects 1000
      SADD tag:2:projects 1000 1001
    key: project:1001:tags
    checks:
      - id: project
        value: {key: "project:1001:tags", type: set, is: [1, 2]}
      - id: tag
        value: {key: "tag:1:projects", type: set, is: [1000, 1001]}
    right:
      - |
        SADD project:1001:tags 1
        SADD tag:1:projects 1001
      - |
        MULTI
        SADD tag:1:projects 1001
        SADD project:1001:tags 1
        EXEC
    wrong:
      - {lines: SADD project:1001:tags 1, fails: tag}
      - {lines: SADD tag:1:projects 1001, fails: project}
      - {lines: [SADD project:1001:tags tag:1, SADD tag:1:projects project:1001], fails: project}

  - id: overlap
    kind: demonstration
    setup: |
      SADD tag:1:projects 1000 1001 1002
      SADD tag:2:projects 1001 1002 1003
    script: |
      SINTER tag:1:projects tag:2:projects
      SUNION tag:1:projects tag:2:projects
      SDIFF tag:1:projects tag:2:projects

  - id: all-tags
    setup: &tags |
      SADD tag:1:projects 1000 1001 1002 1003 1005 1006
      SADD tag:2:projects 1000 1001 1002 1004 1005 1007
      SADD tag:5:projects 1000 1001 1003 1004 1005 1008
      SADD tag:77:projects 1000 1002 1003 1004 1005 1009
    twin: |
      SADD tag:77:projects 1001
      SREM tag:2:projects 1005
    checks:
      - reply: {any_order: true}
      - &kept
        id: kept
        unchanged: ["tag:1:projects", "tag:2:projects", "tag:5:projects", "tag:77:projects"]
    right:
      - SINTER tag:1:projects tag:2:projects tag:5:projects tag:77:projects
      - SINTER tag:77:projects tag:5:projects tag:2:projects tag:1:projects
      - |
        SINTERSTORE found tag:1:projects tag:2:projects tag:5:projects tag:77:projects
        SMEMBERS found
    wrong:
      - {lines: SUNION tag:1:projects tag:2:projects tag:5:projects tag:77:projects, fails: reply}
      - {lines: SINTER tag:1:projects tag:2:projects tag:5:projects, fails: reply}
      - {lines: [SADD found 1000 1005, SMEMBERS found], fails: reply}
      - {lines: SINTERSTORE tag:1:projects tag:2:projects tag:5:projects tag:77:projects, fails: kept}

  - id: without
    setup: *tags
    twin: |
      SADD tag:1:projects 1010
      SADD tag:5:projects 1006
    checks:
      - reply: {any_order: true}
      - *kept
    right:
      - SDIFF tag:1:projects tag:5:projects
      - [SDIFFSTORE found tag:1:projects tag:5:projects, SMEMBERS found]
    wrong:
      - {lines: SDIFF tag:5:projects tag:1:projects, fails: reply}
      - {lines: SINTER tag:1:projects tag:5:projects, fails: reply}
      - {lines: [SREM tag:1:projects 1000 1001 1003 1005, SMEMBERS tag:1:projects], fails: kept}

  - id: either
    setup: *tags
    twin: |
      SADD tag:2:projects 1010
      SADD tag:77:projects 1011
    checks:
      - reply: {}
      - *kept
    right:
      - SUNIONSTORE either tag:2:projects tag:77:projects
      - [SUNIONSTORE found tag:77:projects tag:2:projects, SCARD found]
      - EVAL "return table.getn(redis.call('SUNION', KEYS[1], KEYS[2]))" 2 tag:2:projects tag:77:projects
    wrong:
      - {lines: [SCARD tag:2:projects, SCARD tag:77:projects], fails: reply}
      - {lines: SINTERSTORE either tag:2:projects tag:77:projects, fails: reply}
      - {lines: SUNIONSTORE tag:2:projects tag:77:projects, fails: kept}

  - id: order
    kind: prediction
    setup: ":fill set stars 1000"
    view: xray
    script: SMEMBERS stars
    answer: c
    checks:
      - probe: {send: OBJECT ENCODING stars, is: hashtable}

  - id: member
    skills: [sets, cost]
    setup: &stars |
      :fill set stars 100000
      SADD team m7 m4242 zoe
    key: stars
    twin: SREM stars m4242
    checks:
      - reply: {}
      - unchanged: stars
      - budget: {steps: 100}
    right:
      - SISMEMBER stars m4242
      - SMISMEMBER stars m4242
    wrong:
      - {lines: SMEMBERS stars, fails: reply}
      - {lines: EXISTS stars m4242, fails: reply}
      - {lines: SREM stars m4242, fails: unchanged}

  - id: rare
    kind: prediction
    skills: [sets, cost]
    setup: *stars
    key: team
    script: SINTER stars team
    answer: a

  - id: intset
    kind: demonstration
    skills: [sets, memory]
    setup: ":repeat 200 SADD ids {i*10}"
    view: xray
    script: |
      SISMEMBER ids 730
      SADD ids 100000
      SADD ids new
    checks:
      - probe: {send: OBJECT ENCODING ids, is: hashtable}
