# Why a line was not run.
unknown_colon: "The tutor has no line {{.name}}. :help lists them."
not_here: "{{.name}} only works inside the tutor."
colon_usage: "Usage: {{.usage}}. {{.summary}}"
repeat_colon: "A number in front repeats a Redis command, but not a line that starts with a colon."
in_pipeline: "A pipeline holds Redis commands. Send it with :end first."
no_pipeline: "There is no pipeline to end. Start one with :pipeline."
no_end: "The pipeline was never sent. Close it with :end."
pipeline_full: "A pipeline holds at most {{.limit}} lines. Send it with :end."
in_multi: "This client is inside MULTI. Finish with EXEC or DISCARD first."
still_blocked: "This client is still waiting for its reply. Type as another with :client {{.other}}, or end the wait with Ctrl+C."
client_range: "Give a client's number, from 1 to {{.limit}}, as in :client 2."
bad_line: "The lesson's line `{{.line}}` failed: {{.why}}"

# What a line did.
nearest: "Did you mean {{.command}}?"
usage: "Usage: {{.usage}}"
module: "Commands like this one come from the {{.module}} module, which is not embedded here. They need a real server that has loaded it."
blocked: "Waiting. Type as another client with :client {{.other}}, or end the wait with Ctrl+C."
blocked_paused: "Waiting. Type as another client with :client {{.other}}, pass time with :wait 5s, or end the wait with Ctrl+C."
wait_cancelled: "The wait was ended."
waited: "{{.time}} later."
clock_run: "The clock follows real time."
clock_pause: "The clock is paused."
client: "You are client {{.client}}."
pipelined:
  one: "1 command in one round trip."
  other: "{{.count}} commands in one round trip."
filled_keys:
  one: "Made 1 key: key:0."
  other: "Made {{.count}} keys, from key:0 up."
filled:
  one: "Put 1 element in {{.key}}."
  other: "Put {{.count}} elements in {{.key}}."
repeated: "Sent {{.count}} times. This is the last reply."
failures:
  one: "1 reply was an error: {{.error}}"
  other: "{{.count}} replies were errors. The first: {{.error}}"
scanned:
  one: "One SCAN call found {{.keys}}."
  other: "{{.count}} SCAN calls found {{.keys}}. Empty pages: {{.empty}}."
scan_repeats:
  one: "1 key came back twice."
  other: "{{.count}} keys came back twice."
scan_listed: "Only the first {{.count}} are listed."
dropped:
  one: "1 more reply is not shown."
  other: "{{.count}} more replies are not shown."
stopped:
  one: "Stopped after 1 command."
  other: "Stopped after {{.count}} commands."
taken_back: "Stopped, and taken back."

# Long work.
filling: "Making data"
repeating: "Sending commands"
scanning: "Scanning"
replaying: "Replaying your lines"
banned: "This pack bans that command, as many production servers do. Find another way."
