# The frame of --help, and the man page.
usage: "Usage:"
commands: "Commands:"
flags: "Flags:"
global_flags: "Global flags:"
default: " (default {{.value}})"
more: "For more on one command: {{.command}} COMMAND --help"
flag_help: show this help
flag_version: print the version
help: Explain a command
completion: Print a script that completes commands, lessons and steps in your shell
shell: "Print the script for {{.shell}}"
man: Print the man page
man_status: Exit status
man_status_text: 0 if done or passed, 1 if failed or something was found, and 2 if the command could not run.

# Mistakes on the command line.
unknown_command: "There is no command {{.name}}."
near_command: "There is no command {{.name}}. Did you mean {{.near}}?"
unknown_flag: "There is no flag {{.flag}}."
no_value: "--{{.flag}} needs a value."
bad_value: "--{{.flag}} cannot be {{.value}} ({{.help}})."
too_few: An argument is missing.
too_many: "The argument {{.argument}} is one too many."
no_file: "{{.path}}: no such file or directory"
