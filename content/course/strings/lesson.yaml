steps:
  - id: counter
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
