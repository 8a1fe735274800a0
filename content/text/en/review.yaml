# What was seen. "keys" is a key, or a pattern of keys.
keys: "KEYS {{.keys}} walks every key in the database, and all other clients wait until it is done."
scan_one_key: "SCAN walks the whole keyspace to find {{.keys}}, though its MATCH has no wildcard."
scan_small_count: "A SCAN loop for {{.keys}} took {{.amount}} round trips, at about ten keys each or fewer."
scan_repeated: "SCAN for {{.keys}} started over {{.amount}} or more times within a minute, as it would on a request path. Each loop walks every key."
read_many: "{{.command}} returned {{.amount}} elements of {{.keys}} at once, and other clients waited for all of them."
read_grown: "{{.command}} reads {{.keys}} with no limit, after about {{.amount}} elements were added."
read_whole: "{{.command}} reads {{.keys}} with no limit, and nothing here shows that it stays small."
no_ttl: "{{.command}} wrote {{.keys}}, and no deadline followed."
no_ttl_seen: "{{.command}} wrote {{.keys}}, and no deadline was seen. One may have been set at another time."
long_ttl: "{{.command}} keeps {{.keys}} for {{.amount}} days. As a rule of thumb, more than a month is storage posing as a cache."
ttl_dropped: "{{.command}} overwrote {{.keys}} and dropped its TTL, so it will never expire."
lost_update: "A client read {{.keys}} with GET and overwrote it with {{.command}}. Another client's write came between the two, and was lost."
get_then_set: "A client read {{.keys}} with GET and overwrote it with {{.command}}. Another client's write between the two would be lost."
deleted_many: "DEL freed the {{.amount}} elements of {{.keys}} while other clients waited."
deleted_grown: "DEL removed {{.keys}} after about {{.amount}} elements were added. Other clients wait while they are freed."

# What to do instead.
fix_keys_command: Keep the names in an index set, or use SCAN in a batch job.
fix_scan_loop: Give a batch job COUNT 1000. While a user waits, use a direct key or an index set.
fix_scan_one_key: EXISTS or GET finds a key in one lookup.
fix_scan_repeated: Use a direct key or an index set.
fix_read_lists: Read a page, as in LRANGE key 0 49, or cap the list with LTRIM.
fix_read_hashes: Ask for the fields you need with HMGET, or page through them with HSCAN.
fix_read_sets: Ask SISMEMBER or SCARD, or page through it with SSCAN.
fix_read_zsets: Read a page, by a range of ranks or with LIMIT.
fix_read_streams: Read a page with COUNT.
fix_read_keys: SORT sorts everything even with LIMIT. A sorted set keeps its order, and can be read a page at a time.
fix_no_ttl: Give it a TTL, unless it is meant to stay for ever.
fix_long_ttl: Keep the data in your database, and cache it for as long as it is in use.
fix_ttl_dropped: SET with KEEPTTL keeps the deadline, and SET with EX gives a new one.
fix_read_modify_write: Use one command such as INCRBY, or guard the two with WATCH or a script.
fix_big_delete: UNLINK frees it in the background.

finding: "{{.what}} {{.fix}} Lesson: {{.lesson}}."
possible_finding: "Possible: {{.what}} {{.fix}} Lesson: {{.lesson}}."

# Reading a file.
at_line: "line {{.line}}: {{.why}}"
cut_short: This MONITOR line is cut short.
unknown_command: "{{.name}} is not a Redis command."
wrong_arguments: "The arguments do not fit {{.usage}}."
needs_engine: "{{.name}} needs an engine to run on, and a review runs nothing."
not_a_log: "Most of this file is neither a MONITOR log nor a list of commands. See {{.why}}"
empty: The input holds no commands. Was the application running while MONITOR was?
skipped:
  one: "{{.count}} line was not reviewed."
  other: "{{.count}} lines were not reviewed."

# The report.
heading:
  one: "line {{.line}}: {{.rule}}"
  other: "line {{.line}}: {{.rule}}, {{.count}} times"
possible_heading:
  one: "line {{.line}}: possible {{.rule}}"
  other: "line {{.line}}: possible {{.rule}}, {{.count}} times"
learn: "Lesson: kvtutor learn {{.lesson}}"
commands:
  one: "{{.count}} command"
  other: "{{.count}} commands"
found:
  one: "{{.count}} finding in {{.commands}}."
  other: "{{.count}} findings in {{.commands}}."
found_nothing: "No findings in {{.commands}}."

short: Find what will hurt in production in a MONITOR log or a list of commands
long: |-
  Find what will hurt in production in a MONITOR log or a list of commands.
  Nothing is run. The exit status is 1 if anything is found.

    redis-cli MONITOR > traffic.log    # use your application, then press Ctrl+C
    kvtutor review traffic.log
