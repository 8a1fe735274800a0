row: Your skills
title: Mastery by skill
none: "Pass an exercise, and its skills show here. A pass counts in full when it took no hint and no solution."
revisit: To revisit
how: "Open one, :reset, and pass it unaided."
nothing: "Nothing to revisit."
took_hint: hints
took_solution: solution
say_skill: "Skill {{.skill}}: {{.percent}} percent."
say_revisit: "To revisit: {{.place}}, {{.title}}. Help taken: {{.help}}."
