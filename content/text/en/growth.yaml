keys: {one: "{{.count}} key", other: "{{.count}} keys"}
bytes: {one: "{{.count}} byte", other: "{{.count}} bytes"}
items: {one: "{{.count}} item counted", other: "{{.count}} items counted"}
elements: {one: "{{.count}} element", other: "{{.count}} elements"}
fields: {one: "{{.count}} field", other: "{{.count}} fields"}
members: {one: "{{.count}} member", other: "{{.count}} members"}
entries: {one: "{{.count}} entry", other: "{{.count}} entries"}
class_flat: flat
class_log: logarithmic
class_linear: linear
class_linear_log: N log N
class_quadratic: quadratic
grows_flat: "{{.line}} stays flat."
grows_log: "{{.line}} grows like log N."
grows_linear: "{{.line}} grows like N."
grows_linear_log: "{{.line}} grows like N log N."
grows_quadratic: "{{.line}} grows like N squared."
grows_then: "{{.line}} is {{.before}} up to {{.amount}}, then {{.after}}."
title: Growth
tab: Growth
measuring: "measuring…"
stoppable: Ctrl+C stops
scales: counted steps, log scales
steps: steps
point: "{{.amount}}: {{.steps}}."
sizes: Run on scratch data, with N from {{.first}} to {{.amount}}.
wait: At {{.amount}}, other clients would wait {{.time}} (modelled).
knee: Past {{.amount}}, the encoding changes from {{.from}} to {{.to}}.
position: The index stays {{.percent}}% of the way along as the key grows.
list_elements: Each element is {{.size}} bytes.
missing: "The key {{.key}} does not exist, so this is the cost of a miss."
cancelled: Stopped before the largest size.
failed: "At size {{.size}} the command failed: {{.error}}"
nothing_yet: Run a command on some data, and its cost is charted here for sizes from 10 to 100,000.
no_data: "{{.command}} does not work on stored data, so there is nothing to grow."
not_a_command: "That line can't be charted: {{.error}}"
do: grow
