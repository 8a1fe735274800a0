search: "Search history: {{.query}}"
not_found: "Not in the history: {{.query}}"
lines: "{{.count}} lines. Enter runs them all."
