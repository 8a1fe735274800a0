root: Learn Redis in the terminal
root_long: |-
  Learn Redis in the terminal. You type real commands, an embedded engine runs
  them, and the screen draws the data and what each command cost.

  With no command, the course opens where you left it.
version: "{{.version}}, with the behaviour of Redis {{.redis}}"
learn: Open a lesson or a step
play: Open the sandbox, an empty engine with no task
list: List the lessons, their steps and what you have passed
show: Print a lesson's or a step's text
check: Grade lines as a fresh attempt at a step, and record it
exec: Run lines on an empty engine, and print what redis-cli would
pack: Work on a pack of lessons
pack_verify: Prove a pack by running every answer and printed reply (default is the built-in course)

flag_lang: "the language, `en|ja` (default from the locale)"
flag_pack: "use the pack in `DIR`, or the bundled onboarding, instead of the course"
flag_data_dir: "keep progress in `DIR` (default $KVTUTOR_DATA_DIR, or your user data folder)"
flag_seed: "draw the lessons' data and every random choice from `N`"
flag_json: print JSON
flag_solution: print only the model answer's lines
flag_only: "prove only `LESSON[/STEP]`; several may be given, with commas"
flag_costs: print each answer's cost, and the checks that it fails

misuse: "{{.error}}\nUsage: {{.usage}}\nSee {{.command}} --help."
bad_lang: "--lang takes en or ja."
no_pack: "The pack's folder cannot be opened: {{.error}}."
no_terminal: |-
  the tutor needs a terminal, and its input or output is not one. Without one, use:
    kvtutor learn --plain             to take the course as lines
    kvtutor list                      to see the lessons
    kvtutor show LESSON[/STEP]        to read one
    kvtutor check LESSON/STEP [FILE]  to have an answer graded
    kvtutor exec [FILE]               to run Redis commands

lesson: "{{.id}}: {{.title}} ({{.done}} of {{.steps}} done)"
open_check: judged once the other checks pass
passed: Passed.
not_passed: Not passed.
problems:
  one: "1 problem."
  other: "{{.count}} problems."
proved: "The pack is sound. Lessons: {{.lessons}}. Steps: {{.steps}}, {{.graded}} of them graded. Answers and scripts run: {{.answers}}. Printed commands run: {{.examples}}."
trial_right: "right  {{.lines}}  [{{.cost}}]"
trial_wrong: "wrong  {{.lines}}  [{{.cost}}]"
cost: "{{.steps}}, {{.trips}}, {{.bytes}}"
flag_ceiling: "refuse commands that would take real memory past `SIZE`"
flag_steps: "stop a script or other long command after `N` steps"
bad_ceiling: "--memory-ceiling takes a size such as 512mb or 8gb, of at least {{.least}}."
bad_steps: "--step-limit takes a number above 0."
