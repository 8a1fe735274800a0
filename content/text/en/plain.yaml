# Line mode. Each message is one line, heard as often as it is read.
flag: "talk in plain lines instead of drawing the screen, for screen readers, dumb terminals and pipes"
welcome: "kvtutor, in line mode. :task repeats the task, :data and :xray describe the data, :help lists the rest, and :quit leaves."
sandbox: |
  Sandbox. Type any Redis command. Try `ZADD board 10 amy`, or make a large one with `:fill zset board 100000`.
  `:lab` lists the labs, and `:lessons` the course.
busy: "{{.what}}. Ctrl+C stops it."
lesson: "Lesson: {{.title}}"
step: "Step {{.number}} of {{.of}}, {{.kind}}: {{.title}}"
resumed: "Your earlier work is here. Its last command was {{.line}}"
choice: "{{.letter}}) {{.text}}"
ask_letter: Type the letter of your answer.
ask_answer: Type your answer.
idle: "Type a command. :hint helps, and :next skips the step."
next: Enter for the next step.
finished: "That was the last step. :lessons lists the course."
goal: "Goal: {{.check}}"
met: "Done: {{.check}}"
unmet: "Not yet: {{.check}}"
unmet_because: "Not yet: {{.check}} ({{.remark}})"
hint: "Hint {{.number}} of {{.of}}: {{.text}}"
model_answer: "Model answer: {{.line}}"
model_lines: "Model answer:"
compared: "Yours took {{.yours}}. The model answer takes {{.model}}."
running: "Running {{.line}}"
cost: "Cost: {{.steps}}."
cost_formula: "Cost: {{.steps}}, {{.formula}}."
cost_trips: "Cost: {{.steps}} in {{.trips}}."
menu_steps: "The steps of this lesson:"
menu_step: "{{.place}}: {{.title}}"
menu_step_done: "{{.place}}: {{.title}} (done)"
menu_how: "To open one, type :lessons and its name."
move: "{{.number}}. {{.what}}"
replay_over: End of the replay.
replay_more:
  one: "1 more move. :replay goes on."
  other: "{{.count}} more moves. :replay goes on."
chart: "Chart: {{.title}}"
axes: "It shows {{.y}} against {{.x}}."
setting: "{{.name}} is {{.value}}: {{.about}}"
lab_how: "To change one, give its name and a value, next or back, as in :lab {{.name}} next. :lab alone describes the chart."
