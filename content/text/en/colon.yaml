help: Explain the tutor, or one Redis command.
hint: Show the next hint.
solution: Show the model answer.
next: Go to the next step.
back: Go to the step before.
lessons: Open the lesson menu, or go straight to a lesson or step.
undo: Take back the last line.
reset: Start this step again with fresh data.
lang: Change the language.
quit: Leave. Your progress is already saved.
hand: In a workshop, raise your hand for the instructor, or lower it.
whoami: In a workshop, show your name and the PIN that you come back with.
data: Show a value as its user thinks of it.
xray: Show how a value is stored, and the last command's path through it.
keys: Narrow the key list to the keys that hold some text or match a pattern.
replay: Step through the last command, move by move.
grow: Chart how a command's cost grows with the data, by default the last one's. vs alone compares the last two; {mid} in a line is the middle index.
wait: Move the clock forward, as in :wait 90s.
clock: Let the clock follow real time, or stop it.
client: Type as another client, for blocking, Pub/Sub and races.
fill: Make a lot of data quickly.
repeat: Send a command N times, with {i} counting from 0.
scan: Call SCAN until the cursor returns to 0, as a client would. EACH runs a command on every key found.
bigkeys: Visit every key, as redis-cli --bigkeys does, and name the longest of each type.
memkeys: Visit every key, name the biggest by bytes, and add up the memory by prefix.
lab: Open a lab, or change its settings, as in :lab cache-percent 30. At an empty prompt, Tab picks a setting, and ← and → change it.
pipeline: Hold the next lines back, to send them in one round trip.
end: Send the lines held since :pipeline.
task: Show the whole task.
cost: Show the last command's cost in full.
sandbox: Open an empty Redis with no task.
zoom: Give one pane the whole screen, or bring the others back.
focus: Choose the pane to scroll and zoom.
scroll: Scroll the chosen pane.
clear: Clear the console.
close: Go back to the four panes.
app: Show how a drill's application is faring. With a part's name, show what it sends; with a command too, make it send that instead.
db: Use the lesson's database. An update waits for commit or rollback; read fetches a row through Redis, as a page would.
