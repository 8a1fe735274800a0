skills: [basics]
steps:
  - id: hello
    kind: demonstration
    script: |
      SET greeting hello
      GET greeting
    checks:
      - value: {key: greeting, is: hello}

  - id: set
    setup: SET greeting hello
    checks:
      - id: city
        value: {key: city, is: Tokyo}
    right:
      - SET city Tokyo
      - set city "Tokyo"
      - MSET city Tokyo
    wrong:
      - SET Tokyo city
      - SET CITY Tokyo
      - {lines: SET city tokyo, fails: city}

  - id: get
    vars:
      code: {between: [1000, 4999]}
    setup: SET door:code {code}
    twin: SET door:code {code+5000}
    checks:
      - reply: {}
    right:
      - GET door:code
      - MGET door:code
    wrong:
      - GET door
      - ECHO {code}

  - id: missing
    kind: prediction
    setup: SET city Tokyo
    script: GET country
    answer: b
    checks:
      - probe: {send: GET country, is: null}

  - id: overwrite
    setup: SET city Tokyo
    checks:
      - id: city
        value: {key: city, is: New York}
    right:
      - SET city "New York"
      - SET city 'New York'
    wrong:
      - SET city New York
      - {lines: SET city NewYork, fails: city}

  - id: scale
    kind: demonstration
    setup: SET city Tokyo
    script: |
      GET city
      :fill keys 100000
      GET city
    checks:
      - probe: {send: DBSIZE, is: 100001}

  - id: shapes
    kind: demonstration
    script: |
      ZADD scores 40 ana 90 bo 65 cy
      ZINCRBY scores 60 ana
      ZRANGE scores 0 0 REV
    checks:
      - value: {key: scores, is: [cy, bo, ana]}
