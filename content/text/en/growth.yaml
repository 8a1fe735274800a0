keys: {one: "{{.count}} key", other: "{{.count}} keys"}
bytes: {one: "{{.count}} byte", other: "{{.count}} bytes"}
items: {one: "{{.count}} item counted", other: "{{.count}} items counted"}
elements: {one: "{{.count}} element", other: "{{.count}} elements"}
fields: {one: "{{.count}} field", other: "{{.count}} fields"}
members: {one: "{{.count}} member", other: "{{.count}} members"}
entries: {one: "{{.count}} entry", other: "{{.count}} entries"}
class_flat: flat
class_log: log N
class_linear: linear
class_linear_log: N log N
class_quadratic: quadratic
grows_flat: stays flat
grows_log: grows like log N
grows_linear: grows like N
grows_linear_log: grows like N log N
grows_quadratic: grows like N squared
wait: At {{.amount}}, every other client would wait about {{.time}} (modelled).
knee: "{{.before}} up to {{.amount}} as a {{.from}}, then {{.after}} as a {{.to}}."
encoding: Past {{.amount}}, the encoding changes from {{.from}} to {{.to}}.
position: The index stays {{.percent}}% of the way along as the key grows.
cancelled: Stopped before the largest size.
failed: "At size {{.size}} the command failed: {{.error}}"
no_data: "{{.command}} does not work on stored data, so there is nothing to grow. Run a command on a key first."
