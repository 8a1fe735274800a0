short: Run the engine alone, for redis-cli and other Redis clients
flag_listen: "listen on `HOST:PORT`; any address but loopback needs a password"
flag_password: "make clients give `PASSWORD` to AUTH (default $KVTUTOR_PASSWORD)"

listening: |-
  Listening on {{.address}}. Connect with: redis-cli -h {{.host}} -p {{.port}}
  Nothing is saved to disk. Ctrl+C stops the server.
dropped: "Dropped {{.client}}: {{.reason}}"
fault: "A fault in kvtutor cut some work short and closed its connection: {{.cause}}. The data stays, but that work may be half done."
dropped_http: "Dropped {{.client}}, which spoke HTTP. This port is for Redis clients."

needs_password: "Other machines could reach {{.address}}, so it needs a password. Set KVTUTOR_PASSWORD or give --password, or listen on 127.0.0.1."
cannot_listen: "Cannot listen there: {{.error}}. Give --listen another address, such as 127.0.0.1:6381."
