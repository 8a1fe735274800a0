format: 1
id: starter

# Commands that learners may not run, in a transaction or a script either.
ban: [KEYS, FLUSHALL]

# In the order that they are taken. A name is a folder beside this file.
# "kvtutor list" shows the built-in lessons and their steps.
lessons:
  - visits
  - builtin: expire
    steps: [countdown, keep-ttl]
