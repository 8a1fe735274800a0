size_string: {one: "{{.count}} byte", other: "{{.count}} bytes"}
size_list: {one: "{{.count}} element", other: "{{.count}} elements"}
size_set: {one: "{{.count}} member", other: "{{.count}} members"}
size_zset: {one: "{{.count}} member", other: "{{.count}} members"}
size_hash: {one: "{{.count}} field", other: "{{.count}} fields"}
size_stream: {one: "{{.count}} entry", other: "{{.count}} entries"}
milliseconds: "{{.large}}ms"
seconds: "{{.large}}s"
minutes: "{{.large}}m{{if .small}} {{.small}}s{{end}}"
hours: "{{.large}}h{{if .small}} {{.small}}m{{end}}"
days: "{{.large}}d{{if .small}} {{.small}}h{{end}}"
empty: "There are no keys yet. Each one that you make is drawn here."
missing: "There is no key {{.key}}."
deleted: "The key {{.key}} is gone."
emptied: "{{.key}} became empty, so Redis deleted the key."
expired: "The key {{.key}} has expired."
keys_title: "Keys"
matches:
  one: "{{.count}} key matches {{.search}}."
  other: "{{.count}} keys match {{.search}}."
matches_first:
  one: "The first key that matches {{.search}}."
  other: "The first {{.count}} keys that match {{.search}}."
set: "A set has no order and no repeats."
bits_title: "bitmap"
bits: "A bitmap is a string read bit by bit. Bit 0 is the first on the left."
sketch_title: "HyperLogLog"
sketch: "It takes {{.size}} and keeps no elements, so it cannot list them."
union_title: "HyperLogLog union"
union: "The {{.count}} keys are merged for this count, so what they share counts once."
map_title: "geo"
map: "Each place is a member of a sorted set, with its position as the score."
overlap_title: "{{.command}}"
sinter: "The result is the members that are in every set."
sunion: "The result is the members that are in any of the sets."
sdiff: "The result is the members of the first set that are in no other."
waiting_title: "Blocked clients"
waiting_one: "Client {{.client}} is blocked in {{.line}}."
waiting:
  one: "{{.count}} client is blocked."
  other: "{{.count}} clients are blocked. The first to wait is the first served."
woken:
  one: "Client {{.clients}} was blocked on this key, and has been served."
  other: "Clients {{.clients}} were blocked on this key, and have been served."
taken: "What went into {{.key}} was taken at once, so the key is gone again."
channels_title: "Channels"
channels:
  one: "{{.count}} channel or pattern has subscribers."
  other: "{{.count}} channels or patterns have subscribers."
channels_none: "No client is subscribed to anything."
published:
  one: "The message reached {{.count}} subscriber. Redis keeps no copy."
  other: "The message reached {{.count}} subscribers. Redis keeps no copy."
published_to_nobody: "Nobody was listening, so the message is lost."
queue_title: "Transaction"
queue_empty: "Commands now wait in a queue until EXEC."
queue:
  one: "{{.count}} command is queued. Nothing runs until EXEC."
  other: "{{.count}} commands are queued. Nothing runs until EXEC."
queue_spoiled: "A watched key has changed, so EXEC will run nothing."
queue_refused: "A command was refused, so EXEC will run nothing."
watching: "Watching {{.keys}}. A change before EXEC cancels the transaction."
