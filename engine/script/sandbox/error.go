package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/resp"
	"kvtutor/engine/script/compile"
)

// Error is what ended a call early. It has either a Value or a Stop.
type Error struct {
	Value lua.LValue // what the script raised
	Stop  error      // a limit that was passed, or the host's refusal
	Site  compile.Site
}

func limitError(message string) error { return resp.Error("ERR " + message) }

// Stop ends the run.
func (m *Machine) Stop(err error) { panic(&Error{Stop: err}) }

// Throw raises a value as a Lua error.
func (m *Machine) Throw(v lua.LValue) { panic(&Error{Value: v}) }

// Fail raises a message that opens with the place of the call.
func (c Call) Fail(format string, args ...any) {
	c.Throw(c.Text(c.where() + fmt.Sprintf(format, args...)))
}

// SiteAt is the place that the function this many calls out has reached, if it is written in Lua.
func (c Call) SiteAt(level int) (compile.Site, bool) {
	frame, ok := c.L.GetStack(level)
	if !ok {
		return compile.Site{}, false
	}
	value, err := c.L.GetInfo("fl", frame, nil)
	if fn, ok := value.(*lua.LFunction); ok && err == nil && !fn.IsG {
		return compile.SiteAt(fn.Proto, frame.CurrentLine), true
	}
	return compile.Site{}, false
}

// site is the place of the running instruction, or of the call of the running Go function.
func (c Call) site() (compile.Site, bool) {
	if site, ok := c.SiteAt(0); ok {
		return site, true
	}
	return c.SiteAt(1)
}

func (c Call) where() string {
	if site, ok := c.site(); ok {
		return site.String() + " "
	}
	return ""
}

// failOperand reports that the ith operand at this site has the wrong type for an action.
func (c Call) failOperand(action string, i int, typeName string) {
	site, _ := c.site()
	if name := site.Operand(i); name != "" {
		c.Fail("attempt to %s %s (a %s value)", action, name, typeName)
	}
	c.Fail("attempt to %s a %s value", action, typeName)
}

const arithmetic = "perform arithmetic on"

// explain raises, in Lua's words, an error that gopher-lua's machine found.
func (c Call) explain(message string) {
	if !strings.HasPrefix(message, " ") { // it opens with a position
		_, message, _ = strings.Cut(message, " ")
	}
	message = strings.TrimSpace(message)
	var operation, left, right string
	scans := func(format string, into ...any) bool {
		_, err := fmt.Sscanf(message, format, into...)
		return err == nil
	}
	switch rest, indexing := strings.CutPrefix(message, "attempt to index a non-table object("); {
	case indexing:
		typeName, _, _ := strings.Cut(rest, ")")
		c.failOperand("index", 0, typeName)
	case scans("cannot perform %s operation between %s and %s", &operation, &left, &right):
		if left == "number" {
			c.failOperand(arithmetic, 1, right)
		}
		c.failOperand(arithmetic, 0, left)
	case scans("attempt to compare %s with %s", &left, &right) && left == right:
		message = "attempt to compare two " + left + " values"
	// Other types have metamethods that tell theirs.
	case message == "attempt to call a non-function object":
		c.failOperand("call", 1, "table")
	case message == "__unm undefined":
		c.failOperand(arithmetic, 0, "table")
	case message == "registry overflow":
		message = "stack overflow"
	case message == "too many recursions in gettable":
		message = "loop in gettable"
	}
	if _, inLua := c.SiteAt(0); !inLua && strings.HasPrefix(message, "attempt to compare") {
		c.Throw(lua.LString(message)) // from table.sort, which names no line
	}
	c.Fail("%s", message)
}
