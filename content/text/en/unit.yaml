steps:
  one: "{{.count}} step"
  other: "{{.count}} steps"
round_trips:
  one: "{{.count}} round trip"
  other: "{{.count}} round trips"
reply_bytes:
  one: "{{.count}} reply byte"
  other: "{{.count}} reply bytes"
keys:
  one: "{{.count}} key"
  other: "{{.count}} keys"
plain: "{{.text}}"
