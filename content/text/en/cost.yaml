title: Cost
empty: Run a command to see the work that it takes.
constant: the same work at any size
queued: "Queued. EXEC will do the work."
one_call: "for one {{.command}}"
whole_scan: "O(N) to scan all N keys"
meaning: ", {{.meaning}}"
counted: Counted
modelled: Modelled
measured: Measured
recent: Recent
recent_steps: steps, log scale
memory: "{{.size}} of Redis's memory"
memory_same: no change in Redis's memory
memory_brief: "{{.size}} modelled memory"
took: "{{.time}} on this machine"
took_brief: "{{.time}} here"
kind_bucket:
  one: "{{.count}} bucket visited"
  other: "{{.count}} buckets visited"
kind_compare:
  one: "{{.count}} entry compared"
  other: "{{.count}} entries compared"
kind_walk:
  one: "{{.count}} entry walked"
  other: "{{.count}} entries walked"
kind_link:
  one: "{{.count}} link followed"
  other: "{{.count}} links followed"
kind_write: "{{.count}} written"
kind_free: "{{.count}} freed"
kind_return: "{{.count}} returned"
kind_bytes: "{{.count}} × 64 bytes copied or read"
kind_script:
  one: "{{.count}} batch of Lua"
  other: "{{.count}} batches of Lua"
