sandbox: Sandbox
sandbox_text: |
  Type any Redis command and watch what it does and costs. Try `ZADD board 10 amy`, or make a large one with
  `:fill zset board 100000`. F3 shows how a value is stored. `:lab` lists the labs.
passed: Passed
kind_demonstration: Watch
kind_exercise: Exercise
kind_prediction: Predict
kind_lab: Lab
kind_review: Review
kind_drill: Drill
hint: "Hint {{.number}}/{{.of}}"
expected: "expected {{.value}}"
actual: "found {{.value}}"
model_answer: Model answer
model: Model
yours: Yours
steps: steps
round_trips: round trips
reply_bytes: reply bytes
