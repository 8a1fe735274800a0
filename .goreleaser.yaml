# Try it with: goreleaser release --snapshot --clean
version: 2
project_name: kvtutor

before:
  hooks:
    - scripts/extras

builds:
  - main: ./cmd/kvtutor
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # The Go tool stamps the version, from the tag.
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README*.md
      - docs/*
      - src: extras/completions/*
        dst: completions
        strip_parent: true
      - src: extras/kvtutor.1
        dst: man
        strip_parent: true

checksum:
  name_template: checksums.txt
