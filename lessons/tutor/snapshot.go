package tutor

import (
	"strconv"
	"time"

	"kvtutor/content/text"
	"kvtutor/lessons/actor"
	"kvtutor/lessons/attempt"
	"kvtutor/lessons/growth"
	"kvtutor/lessons/lab"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/scene"
	"kvtutor/lessons/traffic"
)

// Snapshot is everything that a front end shows. It never changes, nor does
// anything that it points to.
//
// Markdown is in the snapshot's language already. Keys and values in messages
// are escaped; those in replies are raw.
type Snapshot struct {
	Lang text.Lang
	Step *Step // nil in the sandbox
	// Console holds this attempt's most recent entries, oldest first. An entry
	// keeps its address from one snapshot to the next, so it can key a cache.
	Console []*attempt.Entry
	// Last is the most recent entry that ran a Redis command, or nil.
	Last   *attempt.Entry
	Menu   []Lesson
	View   pack.View
	Key    string // the key that the view shows; meaningful if HasKey
	HasKey bool
	// Scene holds the pictures of the data. It is nil until something is open.
	Scene *scene.Scene
	// Lab is the report of the lab that is open, or nil.
	Lab    *lab.Report
	Search string // what the key list is narrowed to
	// Application is how the step's traffic is faring, or nil.
	Application *actor.Report
	// Growth is the chart of the growth view, as far as it has been measured.
	Growth *growth.Chart
	Prompt Prompt
	Clock  Clock
	Keys   int   // in the client's database
	Memory int64 // modelled bytes
	// Traffic is set while outside clients can connect to the sandbox.
	Traffic *traffic.Summary
	Exam    *Exam // nil in practice
	// Notices come before the task: an exam's rule, or a mistake in the pack as last saved.
	Notices []text.Message
	// Busy is set while work that takes more than a moment runs. Cancel stops it.
	Busy *attempt.Progress
	// Warning is set for as long as progress cannot be saved.
	Warning text.Message
}

// Prompt is the state of the client that the learner types as.
type Prompt struct {
	Client     int // from 1
	Clients    int // how many have been used
	DB         int
	Blocked    bool // waiting in a blocking command; Cancel ends the wait
	Multi      bool
	Subscribed bool
	Pipeline   bool // between :pipeline and :end
}

// State is what redis-cli's prompt shows of a client, as in "[2](TX)".
func (p Prompt) State() (state string) {
	if p.DB != 0 {
		state = "[" + strconv.Itoa(p.DB) + "]"
	}
	if p.Multi {
		state += "(TX)"
	}
	return state
}

// Clock is the engine's clock.
type Clock struct {
	Now     time.Time
	Running bool // it follows real time
	// Ticking is true while time alone can change what is shown. The front end
	// calls Tick a few times a second then, and can sleep otherwise.
	Ticking bool
}

// Step is the open step.
type Step struct {
	Lesson, ID         string
	LessonTitle, Title string
	Kind               pack.Kind
	Number, Of         int    // its place in the lesson, from 1
	Task               string // Markdown
	// Hints holds the hints shown so far, as Markdown.
	Hints     []string
	HintsLeft int
	// Script holds the lines of a demonstration, or those that a prediction is
	// about. The first Ran of them have run; Enter on an empty line runs the next.
	Script []string
	Ran    int
	// Choices are a prediction's possible answers, typed by their letter. With
	// none, the answer is typed out. Asking is true until it has been answered right.
	Choices []Choice
	Asking  bool
	Checks  []Check
	// Tried is false until the learner has entered a line: show the checks as open, not failed.
	Tried bool
	// Passed is true once this attempt has met every check, or run the whole
	// script. Enter on an empty line then opens the next step.
	Passed bool
	// Cost is that of the job: the lines that the budget judges.
	Cost attempt.Cost
	// Solution and Explanation (Markdown) are set after a pass or :solution.
	Solution    *Solution
	Explanation string
	Debrief     text.Message // of a drill that is passed
	Final       bool         // the last step of the course
}

// Choice is one possible answer to a prediction.
type Choice struct {
	Letter, Text string
	Picked       bool // the learner has tried it
	Right        bool // set only once picked
}

// Check is one requirement of the step, and how the attempt stands against it.
type Check struct {
	Name   text.Message
	Passed bool
	// Open is true for a check that is judged only once the others pass, such as a budget.
	Open bool
	// Pending is true for a check that is not met yet, though nothing has gone wrong:
	// the learner has not tried for it, or is in the middle of doing so.
	Pending bool
	Detail  text.Message // a short remark, as in "you took 5"
	// Expected and Actual are set when a failed check has two things to compare.
	Expected, Actual text.Message
	// Teaching is the lesson's own Markdown about this failure, if it has any.
	Teaching string
}

// Solution is the model answer.
type Solution struct {
	Lines []string
	Cost  attempt.Cost
}

// Lesson is a lesson in the menu.
type Lesson struct {
	ID, Title string
	Summary   string // Markdown
	Steps     []MenuStep
}

// MenuStep is a step in the menu.
type MenuStep struct {
	ID, Title      string
	Kind           pack.Kind
	Skills         []string
	Graded, Passed bool
	Help           progress.Help
}

// Outcome is what one call to Enter gave.
type Outcome struct {
	// Entries are those that it added to the console, for a front end that prints as it goes.
	Entries []*attempt.Entry
	Request Request
	Topic   string // for ShowHelp: the words after :help
}

// Request is something that the learner asked of the front end.
type Request uint8

// The requests.
const (
	NoRequest Request = iota
	ShowHelp
	ShowMenu
	ShowReplay
	ShowKeys
	Quit
)
