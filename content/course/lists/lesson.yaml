steps:
  - id: timeline
    setup: RPUSH timeline:ana p1 p2
    checks:
      - id: ana
        value: {key: "timeline:ana", is: [p1, p2, p3]}
      - id: partial
        absent: timeline:bo
      - id: cached
        replay:
          before: RPUSH timeline:bo p1 p2
          checks:
            - value: {key: "timeline:bo", is: [p1, p2, p3]}
    right:
      - |
        RPUSHX timeline:ana p3
        RPUSHX timeline:bo p3
      - |
        RPUSH timeline:ana p3
        RPUSHX timeline:bo p3
    wrong:
      - lines: |
          RPUSH timeline:ana p3
          RPUSH timeline:bo p3
        fails: partial
      - {lines: RPUSH timeline:ana p3, fails: cached}
      - {lines: LPUSHX timeline:ana p3, fails: ana}
