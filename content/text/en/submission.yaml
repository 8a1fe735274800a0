submit: Write your work to one file, to hand in or to carry to another machine
import: Add the work in a submitted file to your progress on this machine
flag_name: "your `NAME`, as the instructor should see it"
flag_output: "write to `FILE` (default is standard output)"
written: "Wrote {{.file}}. Attempts: {{.attempts}}. Steps passed: {{.passes}}."
no_work: "There is no work in the pack {{.pack}} yet. Did you give the same --pack, --data-dir and --exam as when you worked, and for an exam the same --name?"
imported: "Attempts added: {{.attempts}}. Steps passed: {{.passes}}."
not_imported: "{{.file}} was not imported. {{.why}}"
other_pack: "It holds work in the pack {{.theirs}}, not in {{.ours}}. Name that pack with --pack, and add --exam for an exam."
would_overwrite: "{{.file}} exists and is not a submission, so it was left alone. Choose another name."

# Why a file is refused.
other_file: "It is not a submission. kvtutor submit writes one."
truncated: "It ends too soon. Have it sent again."
damaged: "It is damaged at line {{.line}}. Have it sent again."
not_utf8: "It was saved again in another encoding. Have the original sent, or save it as UTF-8."
bad_field: "Its field {{.field}} holds something that kvtutor does not write."
newer: "It has format {{.format}}, and this kvtutor reads format {{.known}}. Install a newer kvtutor."
too_large: "A submission may be at most {{.limit}}."
many_attempts: "A submission may hold at most {{.limit}} attempts."
many_events: "A submission may hold at most {{.limit}} events."
many_seeds: "A submission may hold work on at most {{.limit}} seeds."
bad_name: "A submission needs a name of 1 to {{.limit}} characters."
