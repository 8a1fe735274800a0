# The commands.
grade: Replay submissions on your copy of the pack, and report what they earn
flag_format: "write a `table|csv|json|junit|html` (default is by the name of --output, or a table)"
flag_exam: use the pack's exam
bad_format: "--format takes table, csv, json, junit or html."
grading: "Grading: {{.percent}}%"
nothing_graded: "No file could be graded."
refused: "{{.source}} was not graded. {{.why}}"
endless: "Its lines go on far past the limits of a replay. If the work is honest, raise --replay-steps."
is_exam: "It is from an exam. Grade it with --exam."
is_practice: "It is not from an exam. Grade it without --exam."
bad_setup: "The data of {{.step}} cannot be made: {{.why}}"

# What a report can vouch for.
trust_hosted: "The room recorded every line as it was entered, and each was replayed for this report."
trust_files: "Passes and costs come from replaying each learner's lines. Names, attempts, hints and solutions seen are the learner's own word: a file can be edited."
trust_exam: "Scores come from replaying each learner's lines, but a file can be edited and the pack holds the answers. So every figure here is the learner's own word. Only a hosted room can vouch for an exam."

# Flags.
other_pack: "The work was done in the pack {{.theirs}}, not in {{.ours}}. Name that pack with --pack."
other_version: "The work was done in another version of this pack."
changed_steps: "The work was done in another version of this pack, and regraded by yours: {{.steps}}."
other_engine: "The work was done on engine version {{.theirs}} and replayed on {{.ours}}, so costs may differ."
other_data: "The exam's data was not drawn from this name."
unearned: "A pass is claimed that the lines do not earn: {{.steps}}."
cut_short: "An attempt went past the limits of a replay, and was cut short: {{.steps}}."
same_name: "{{.file}} has the same name."

# Headings.
title: "Results: {{.pack}}"
learner: Learner
learners: Learners
skill: Skill
step: Step
passed: Passed
score: Score
result: Result
attempts: Attempts
hints: Hints
solutions: Solutions seen
cost: Cost in steps
graded_steps: Graded steps
median: Median score
attention: Look at these first
overview: Who passed what
by_skill: Skills, weakest first
hardest: Steps to go over again
by_step: By step
by_learner: By learner
totals: "Passed {{.passed}}/{{.total}} · Attempts {{.attempts}} · Hints {{.hints}} · Solutions seen {{.solutions}}"
summary: "Score: {{.score}}. Attempts: {{.attempts}}. Hints: {{.hints}}. Solutions seen: {{.solutions}}. Cost in steps: {{.steps}}."
is_passed: Passed
is_hinted: Passed with hints
is_shown: Passed after the solution
is_partial: Partial credit
is_failed: Not passed
is_untried: Not tried
unmet: "{{.standing}}. Not met: {{.checks}}"
flag_steps: "cut the replay of an attempt short after `N` steps"
bad_steps: "--replay-steps takes a number from 1 to {{.limit}}."
would_overwrite: "{{.file}} is a submission, so it was left alone. Choose another name for the report."
no_files: "It holds no .json file."
typical_cost: "Median cost"
own_word: "* The learner's own word"
exam_title: "Exam results: {{.pack}}"
unaided: "Passed without the solution, of those who tried"
mostly: "Most often unmet: {{.check}}"
