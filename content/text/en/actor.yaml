# The application.
tab: App
title: Application
modelled: modelled
resting: Paused until your next command
latency: Latency
errors: Errors
memory: Memory
latency_now: "up to {{.latency}}"
no_errors: none
errors_now: "{{.errors}} of {{.requests}} a second: {{.why}}"
memory_now: "{{.used}} of {{.limit}}"
status: "Latency: {{.latency}}. Errors: {{.errors}}. Memory: {{.memory}}."
parts: "Parts, for :app NAME: {{.names}}"
sends: "{{.name}} sends, {{.count}} a second: {{.command}}"
timed_out: timed out
error_reply: "{{.code}}"
wrong_reply: wrong reply
not_stored: not stored
debrief: "Debrief: in {{.time}}, {{.errors}} of {{.requests}} requests failed, and the slowest took {{.latency}}."
no_application: No application is running here. The drills have one.
no_such_part: "The application has no part called {{.name}}. It has {{.names}}."
no_such_command: "{{.command}} is not a Redis command, so the application was not changed."
fixed: "What {{.name}} sends cannot be changed in this step."

# A rival.
rival_sent: "Meanwhile, {{.name}} sent {{.command}}"

# The database.
no_database: There is no database here. The consistency lesson has one.
row: "Database: {{.row}} is {{.value}}"
row_pending: "Database: {{.row}} is {{.value}}, not yet committed"
no_row: "The database has no row {{.row}}."
commit:
  one: "Committed {{.count}} row."
  other: "Committed {{.count}} rows."
rollback:
  one: "Rolled back {{.count}} row."
  other: "Rolled back {{.count}} rows."
hit: "The page shows {{.value}}, from Redis."
miss: "The page shows {{.value}}, from the database, and caches it."
