format: 1
id: course
lessons:
  - start
  - strings
  - lists
  - hashes
  - sets
  - zsets
  - expire
  - pareto
  - scan
  - keys
  - bitmaps
  - hyperloglog
  - eviction
  - bigkeys
  - review
