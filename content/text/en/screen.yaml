clock_paused: clock paused
clock_running: clock running
not_saving: Progress is not being saved
step: "step {{.number}} of {{.of}}"
stop: Ctrl+C stops it
console: Console
data: Data
xray: X-ray
replay: Replay
lessons: Lessons
passed_of: "{{.passed}} of {{.graded}} passed"
sandbox_summary: An empty Redis with no task. Try anything.
more: PgDn for more
more_above: PgUp for more
too_small: "kvtutor needs a terminal of {{.need}} or more, and this one is {{.have}}. Make it larger, or quit with Ctrl+D and run: kvtutor learn --plain"

# Said in the bottom row, until the next key.
how_to_leave: To quit, press Ctrl+D or type :quit. The sandbox's data is not kept.
how_to_quit: To quit, press Ctrl+D or type :quit. Your progress is saved.
too_long: "That was not pasted: the prompt holds at most {{.size}}."
usage: "Type it as {{.usage}}"
nothing_to_replay: There is nothing to replay. Run a command first.

# Shown in the empty prompt. About 40 columns fit.
ask_command: Type a command
ask_run: "Enter runs {{.line}}"
ask_letter: Type the letter of your answer
ask_answer: Type your answer
ask_next: Enter for the next step
ask_passed: Passed. Enter for the next step
ask_final: That was the last step. F4 for lessons
ask_blocked: Blocked. Switch :client, or Ctrl+C
ask_pipeline: Lines are held until :end
ask_multi: Commands are queued until EXEC
ask_subscribed: Listening. Switch :client to publish
ask_menu: Enter opens the chosen one
ask_page: Type a command, or Esc to go back

# What a key does, in the bottom row.
do_help: help
do_hint: hint
do_xray: x-ray
do_data: data
do_lessons: lessons
do_undo: undo
do_replay: replay
do_keys: keys
do_search: search
do_zoom: zoom
do_focus: next pane
do_complete: complete
do_quit: quit
do_scroll: scroll
do_close: back
do_choose: choose
do_steps: steps
do_open: open
do_move: move
do_play: play
do_pause: pause

# The command line.
flag_theme: "the terminal's background, `auto|dark|light`"
flag_ascii: draw with ASCII characters only, as when boxes look broken
flag_no_animation: never play a replay by itself or blink the cursor
flag_no_mouse: leave the mouse to the terminal, for selecting text
bad_theme: "--theme takes auto, dark or light."
