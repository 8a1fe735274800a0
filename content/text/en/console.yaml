folded: "… {{.count}} more lines (:zoom console)"
answer: "Client {{.client}} gets its answer to {{.command}}:"
message: "Client {{.client}} receives:"
above: "{{.count}} more ({{.how}})"
