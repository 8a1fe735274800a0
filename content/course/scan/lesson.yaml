steps:
  - id: find-key
    setup: |
      :fill keys 99999
      SET find_my_key here
    twin: RENAME find_my_key some_other_key
    checks:
      - reply:
          same_as:
            - EXISTS find_my_key
            - GET find_my_key
            - TYPE find_my_key
            - STRLEN find_my_key
            - TTL find_my_key
            - OBJECT ENCODING find_my_key
            - MEMORY USAGE find_my_key
            - DUMP find_my_key
            - KEYS find_my_key
      - unchanged: find_my_key
      - budget: {steps: 50}
    right:
      - EXISTS find_my_key
      - GET find_my_key
      - TYPE find_my_key
      - |
        KEYS find_my_key
        EXISTS find_my_key
    wrong:
      - {lines: KEYS find_my_key, fails: budget}
      - {lines: ":scan MATCH find_my_key", fails: budget}
      - {lines: SCAN 0 MATCH find_my_key COUNT 1000000, fails: budget}
      - {lines: SCAN 0 MATCH find_my_key, fails: reply}
      - {lines: EXISTS key:1, fails: reply}
