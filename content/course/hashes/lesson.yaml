steps:
  - id: two-fields
    setup: |
      :fill hash user:2 9998
      HSET user:2 email bo@example.com country JP
    twin: HSET user:2 email cy@example.org country BR
    checks:
      - reply: {any_order: true}
      - unchanged: user:2
      - budget: {steps: 100, round_trips: 1}
    right:
      - HMGET user:2 email country
      - HMGET user:2 country email
      - |
        :pipeline
        HGET user:2 email
        HGET user:2 country
        :end
    wrong:
      - {lines: HGETALL user:2, fails: reply}
      - lines: |
          HGET user:2 email
          HGET user:2 country
        fails: reply
      - lines: |
          MULTI
          HGET user:2 email
          HGET user:2 country
          EXEC
        fails: budget
