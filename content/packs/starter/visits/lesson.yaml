# What each step does is stated here, and what it says is in en.md, under the same id.
# ja.md says the same in Japanese. Keep it in step, or delete it.
skills: [counters]
steps:
  - id: watch
    kind: demonstration
    script: |
      INCR visits
      INCRBY visits 10

  - id: guess
    kind: prediction
    script: INCR nothing-yet

  - id: raise
    vars:
      start: {between: [100, 900]}
    setup: SET visits {start}
    checks:
      - value: {key: visits, is: "{start+5}"}
      - id: safe
        rival:
          send: INCR visits
          checks:
            - value: {key: visits, is: "{start+6}"}
    right: # the first is the model answer
      - INCRBY visits 5
      - DECRBY visits -5
    wrong:
      - lines: SET visits {start+5}
        fails: safe
