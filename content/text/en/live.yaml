flag_listen: "let your application connect at `HOST:PORT`, and watch its commands; any address but loopback needs a password"
password_alone: "--password is for the clients of --listen. Give both."

title: "Listening on {{.address}}"
waiting: "Point your application at `redis://{{.address}}`. Its commands will show below, and here what they cost and what would hurt in production."
clients:
  one: "{{.count}} client"
  other: "{{.count}} clients"
cost: "{{.steps}} in {{.calls}}"
times: "×{{.count}}"
more: "Findings not shown: {{.count}}."
calls:
  one: "{{.count}} call"
  other: "{{.count}} calls"
no_findings: No findings so far.
possible: "possible {{.rule}}"
lesson: "lesson {{.lesson}}"
marker: "app{{.id}}"
passed:
  one: "{{.count}} more command ran, and was reviewed."
  other: "{{.count}} more commands ran, and were reviewed."

connected: "Outside clients are connected, so nothing can be taken back. FLUSHALL empties the sandbox."
changed: "Outside clients have written here, and an undo would lose their data. :reset starts afresh."
no_lessons: "This sandbox stays open for outside clients. In another terminal, run: kvtutor learn {{.place}}"
