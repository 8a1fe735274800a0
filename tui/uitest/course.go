package uitest

import (
	"testing"
	"testing/fstest"

	"kvtutor/content/course"
	"kvtutor/lessons/pack"
)

// Course is the built-in course or, with -short, a few lessons that between them have every kind of step.
func Course(t *testing.T) *pack.Pack {
	const few = `{format: 1, id: few, lessons: [{builtin: start}, {builtin: hashes}, {builtin: scan}, {builtin: review}, {builtin: drill-oom}]}`
	files := course.Files()
	if testing.Short() {
		files = fstest.MapFS{"pack.yaml": {Data: []byte(few)}}
	}
	p, err := pack.Open(files)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
