rule: "{{.what}} {{.fix}}"
wrong_type: "{{.key}} holds {{.type}}, and {{.command}} is for {{.wanted}}. Try {{.instead}}. TYPE tells what a key holds."
bare_ttl: "A TTL needs its unit, EX for seconds or PX for milliseconds: SET {{.key}} {{.value}} EX {{.seconds}}"
equals_sign: "Redis has no = between a name and its value. A space is all that it takes, as in SET n 1."
unquoted_space: "A space ends a value, so Redis took the next word for an option. Quotes keep it in one piece: SET {{.key}} {{.value}}"
commas: "Spaces alone separate the words of a command, so the comma in {{.word}} was taken for data."
sort_alpha: SORT compares numbers unless told otherwise. Add ALPHA to sort text.
delete_glob: "{{.command}} takes exact names, so it looked for a key called {{.pattern}}. To delete by pattern, SCAN and UNLINK each key: :scan MATCH {{.pattern}} EACH UNLINK"
swapped_range: "A reverse range starts at its high end, so this one is empty. Write {{.high}} {{.low}}."
big_score: "Scores are 64-bit floats, which skip whole numbers beyond 2^53: {{.typed}} is stored as {{.stored}}, and its neighbours can tie with it. Keep a long id in the member."
millisecond_ttl: "This command counts seconds, and {{.amount}} of them are at least {{.span}}. If you meant milliseconds, write {{.seconds}}, or use PX or PEXPIRE."
millisecond_time: "This command counts seconds since 1970, so {{.amount}} is {{.years}} years away. For milliseconds, use PXAT or PEXPIREAT."
empty_page: "An empty page is not the end. MATCH filters each page after it is fetched. Go on with cursor {{.cursor}} until the cursor comes back as 0."
lost_match: "A cursor does not remember the pattern, so this page is unfiltered. Repeat MATCH {{.pattern}} on every call."
no_rollback: "Command {{.number}} of the transaction failed, and the others still ran. EXEC keeps other clients out, but it never rolls back."
volatile: "{{.policy}} evicts only keys that have a TTL, and none has one. Once memory is full, writes fail. Give keys TTLs, or choose an allkeys policy."
deprecated: "{{.command}} still works, but has been deprecated since Redis {{.version}}. New code writes {{.instead}}."

type_string: a string
type_list: a list
type_hash: a hash
type_set: a set
type_zset: a sorted set
type_stream: a stream
hours:
  one: "{{.count}} hour"
  other: "{{.count}} hours"
days:
  one: "{{.count}} day"
  other: "{{.count}} days"
