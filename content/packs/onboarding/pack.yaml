format: 1
id: onboarding

# As on many production servers. INSTRUCTOR.md has the agenda.
ban: [KEYS, FLUSHALL, FLUSHDB]

lessons:
  - builtin: start
  - builtin: strings
    steps: [bytes, counter, claim, prices]
  - builtin: lists
    steps: [ends, cap, middle, growth]
  - builtin: hashes
    steps: [row, create, two-fields]
  - builtin: sets
    steps: [unique, overlap, all-tags]
  - builtin: zsets
    steps: [ranking, score, top-three]
  - builtin: expire
    steps: [countdown, session, overwrite, keep-ttl]
  - builtin: scan
    steps: [pattern, keys-cost, cursor, find-key]
  - first-ticket

exam: [first-ticket]
