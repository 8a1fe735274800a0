steps:
  - id: top-three
    setup: ":fill zset board 100000"
    twin: ZADD board 500000 m7 400000 m4242 300000 m31
    checks:
      - reply:
          same_as:
            - ZRANGE board 0 2 REV
            - ZRANGE board 0 2 REV WITHSCORES
      - unchanged: board
      - budget: {steps: 500}
    right:
      - ZRANGE board 0 2 REV
      - ZRANGE board 0 2 REV WITHSCORES
      - ZREVRANGE board 0 2
      - ZRANGE board +inf -inf BYSCORE REV LIMIT 0 3
      - ZREVRANGEBYSCORE board +inf -inf LIMIT 0 3
    wrong:
      - {lines: ZRANGE board 0 2, fails: reply}
      - {lines: ZRANGE board -3 -1, fails: reply}
      - {lines: ZRANGE board 0 -1 REV, fails: reply}
      - {lines: ZRANGE board +inf 99997 BYSCORE REV, fails: reply}
      - {lines: ZPOPMAX board 3, fails: unchanged}
