steps:
  - id: keep-ttl
    setup: SET login:42 cart=1 EX 600
    checks:
      - value: {key: "login:42", is: cart=2}
      - id: deadline
        ttl: {key: "login:42", is: kept}
    right:
      - SET login:42 cart=2 KEEPTTL
      - SET login:42 cart=2 XX KEEPTTL
      - SETRANGE login:42 5 2
      - |
        PEXPIRETIME login:42
        SET login:42 cart=2 PXAT 1893456600000
    wrong:
      - {lines: SET login:42 cart=2, fails: deadline}
      - {lines: SET login:42 cart=2 EX 600, fails: deadline}
      - lines: |
          SET login:42 cart=2
          EXPIRE login:42 600
        fails: deadline
