rest: (the rest)
in_string: {one: "{{.count}} byte", other: "{{.count}} bytes"}
in_list: {one: "{{.count}} item", other: "{{.count}} items"}
in_hash: {one: "{{.count}} field", other: "{{.count}} fields"}
in_set: {one: "{{.count}} member", other: "{{.count}} members"}
in_zset: {one: "{{.count}} member", other: "{{.count}} members"}
in_stream: {one: "{{.count}} entry", other: "{{.count}} entries"}
walking: Profiling
walked: "Looked at {{.keys}}."
type_items: "{{.type}}: {{.keys}}, {{.length}}"
longest: "Biggest {{.type}}: {{.key}}, {{.length}}"
heaviest: "Biggest {{.type}}: {{.key}}, {{.size}}"
prefix: "{{.prefix}} {{.size}}, {{.keys}}, {{.lasting}} no TTL"
