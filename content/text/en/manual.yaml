title: Help
intro: |
  Type Redis commands at the prompt, as you would in redis-cli. A line that starts with a colon is for the tutor.
  `:help ZADD` explains one command, and `:help hash` lists a group.
keys: Keys, and the lines that do the same
cost: Reading the cost
cost_text: |
  - **Counted** figures are the same on every machine, and exercises are graded on them. A **step** is one piece of
    work, such as visiting a bucket, comparing an entry or copying 64 bytes. A **round trip** is one wait for the network.
  - **Modelled** memory is what Redis would use for the same data.
  - **Measured** time is what the tutor's engine took on this machine.
lines: Lines for the tutor
groups: Redis commands, by group
group: "The {{.group}} group"
unknown: "There is no help on {{.topic}}. :help alone lists every command."
not_embedded: "Real Redis has this command, but the tutor does not run it: it needs {{.needs}}."
replaced: "Deprecated since Redis {{.version}}. It still works, but new code uses {{.by}}."
deprecated: "Deprecated since Redis {{.version}}."
returns: Reply
subcommands: Subcommands
example: Example
since: "In Redis since {{.version}}. :help @{{.group}} lists the rest of its group."

key_help: Help on the command that you are typing, or this page.
key_xray: Switch between the data and how it is stored.
key_enter: Run the line. On an empty line, run a demonstration's next line or leave a finished step.
key_tab: Complete a command, option, key or field. Press it again for the next choice.
key_history: Go through earlier lines, or search them.
key_edit: Start of the line, end of the line, cut a word, cut to the start, paste.
key_stop: Stop a running or blocked command, or else clear the line.
key_mouse: Click a pane to choose it and its title to zoom. The wheel scrolls. Hold Shift to select text.
mouse: Mouse
