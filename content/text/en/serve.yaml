short: Run the engine alone, for redis-cli and other Redis clients
flag_listen: "listen on `HOST:PORT`; any address but loopback needs a password"
flag_password: "make clients give `PASSWORD` to AUTH (default $KVTUTOR_PASSWORD)"
flag_ceiling: "refuse commands that would take real memory past `SIZE`"
flag_steps: "stop a script or other long command after `N` steps"

listening: |-
  Listening on {{.address}}. Connect with: redis-cli -h {{.host}} -p {{.port}}
  Nothing is saved to disk. Ctrl+C stops the server.
dropped: "Dropped {{.client}}: {{.reason}}"
dropped_http: "Dropped {{.client}}, which spoke HTTP. This port is for Redis clients."

bad_ceiling: "--memory-ceiling takes a size such as 512mb or 8gb, of at least {{.least}}."
bad_steps: "--step-limit takes a number above 0."
needs_password: "Other machines could reach {{.address}}, so it needs a password. Set KVTUTOR_PASSWORD or give --password, or listen on 127.0.0.1."
cannot_listen: "Cannot listen there: {{.error}}. Give --listen another address, such as 127.0.0.1:6381."
