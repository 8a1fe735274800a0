# The frame of --help, and the man page.
usage: "Usage:"
commands: "Commands:"
flags: "Flags:"
global_flags: "Global flags:"
more: "For more on one command: {{.command}} COMMAND --help"
flag_help: show this help
flag_version: print the version
help: Explain a command
completion: Print a script that completes commands, lessons and steps in your shell
shell: "Print the script for {{.shell}}"
man: Print the man page
man_status: Exit status
man_status_text: 0 if done or passed, 1 if failed or something was found, and 2 if the command could not run.
