package pack

// Kind is a kind of step.
type Kind string

// The kinds of step.
const (
	Demonstration Kind = "demonstration"
	Exercise      Kind = "exercise"
	Prediction    Kind = "prediction"
	Review        Kind = "review"
	Lab           Kind = "lab"
	Drill         Kind = "drill"
)

// Graded reports whether a step of this kind can be failed.
func (k Kind) Graded() bool { return k.Practical() || k.Asks() }

// Practical reports whether a step of this kind is passed by the learner's own lines, judged by its checks.
func (k Kind) Practical() bool { return k == Exercise || k == Lab || k == Drill }

// Asks reports whether a step of this kind puts a question before its script runs.
func (k Kind) Asks() bool { return k == Prediction || k == Review }

// View is a way of showing the data.
type View string

// The views.
const (
	DataView View = "data"
	XRayView View = "xray"
	GrowView View = "grow"
	LabView  View = "lab"
	AppView  View = "app"
)
