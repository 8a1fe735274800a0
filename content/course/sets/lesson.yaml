steps:
  - id: all-tags
    setup: |
      SADD tag:1:projects 1000 1001 1002 1003 1005 1006
      SADD tag:2:projects 1000 1001 1002 1004 1005 1007
      SADD tag:5:projects 1000 1001 1003 1004 1005 1008
      SADD tag:77:projects 1000 1002 1003 1004 1005 1009
    twin: |
      SADD tag:77:projects 1001
      SREM tag:2:projects 1005
    checks:
      - reply: {any_order: true}
      - id: kept
        unchanged: ["tag:1:projects", "tag:2:projects", "tag:5:projects", "tag:77:projects"]
    right:
      - SINTER tag:1:projects tag:2:projects tag:5:projects tag:77:projects
      - SINTER tag:77:projects tag:5:projects tag:2:projects tag:1:projects
      - |
        SINTERSTORE found tag:1:projects tag:2:projects tag:5:projects tag:77:projects
        SMEMBERS found
    wrong:
      - SUNION tag:1:projects tag:2:projects tag:5:projects tag:77:projects
      - SINTER tag:1:projects tag:2:projects tag:5:projects
      - |
        SADD found 1000 1005
        SMEMBERS found
