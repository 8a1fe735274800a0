package script

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"kvtutor/engine/resp"
	"kvtutor/engine/script/sandbox"
)

const (
	maxReplyDepth  = 1000
	replyItemBytes = 2 * 56 // a resp.Value, in a slice that has been doubling
	// countedField marks the table of an error that the server's statistics already have.
	countedField = "ignore_error_stats_update"
)

func stringList(c sandbox.Call, items []string) *lua.LTable {
	t := c.NewTable(len(items))
	for i, item := range items {
		t.RawSetInt(i+1, c.Part(item))
	}
	return t
}

// commandWord is an argument of redis.call. A number is written in full, unlike by tostring.
func commandWord(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		f := float64(v)
		switch {
		case math.IsNaN(f):
			return "-nan", true
		case f == math.Trunc(f) && math.Abs(f) <= 1<<62:
			return strconv.FormatInt(int64(f), 10), true
		}
		return resp.FormatDouble(f), true
	}
	return "", false
}

// toLua converts a command's reply. For RESP2 it must be Plain.
func toLua(c sandbox.Call, v resp.Value, resp3 bool) lua.LValue {
	c.Work(1)
	switch v.Kind {
	case resp.KindInt:
		return lua.LNumber(v.Int)
	case resp.KindBulk:
		c.Alloc(len(v.Str)) // the command has counted the copying
		return lua.LString(v.Str)
	case resp.KindStatus:
		return c.NewRecord("ok", c.Text(v.Str))
	case resp.KindError:
		t := errorTable(c, v.Str)
		c.Set(t, lua.LString(countedField), lua.LTrue)
		return t
	case resp.KindBool:
		return lua.LBool(v.Int != 0)
	case resp.KindDouble:
		return c.NewRecord("double", lua.LNumber(v.Float()))
	case resp.KindBigNumber:
		return c.NewRecord("big_number", c.Text(v.Str))
	case resp.KindVerbatim:
		format, text, _ := strings.Cut(v.Str, ":")
		t := c.NewRecord("string", c.Text(text))
		c.Set(t, lua.LString("format"), lua.LString(format))
		return c.NewRecord("verbatim_string", t)
	case resp.KindMap:
		t := c.NewTable(0)
		for i := 0; i+1 < len(v.Items); i += 2 {
			c.Set(t, toLua(c, v.Items[i], resp3), toLua(c, v.Items[i+1], resp3))
		}
		return c.NewRecord("map", t)
	case resp.KindSet:
		t := c.NewTable(0)
		for _, item := range v.Items {
			c.Set(t, toLua(c, item, resp3), lua.LTrue)
		}
		return c.NewRecord("set", t)
	case resp.KindPairs:
		t := c.NewTable(len(v.Items) / 2)
		for i := 0; i+1 < len(v.Items); i += 2 {
			t.RawSetInt(i/2+1, toLua(c, resp.Array(v.Items[i:i+2]...), resp3))
		}
		return t
	case resp.KindArray, resp.KindPush:
		t := c.NewTable(len(v.Items))
		for i, item := range v.Items {
			t.RawSetInt(i+1, toLua(c, item, resp3))
		}
		return t
	}
	if resp3 {
		return lua.LNil
	}
	return lua.LFalse
}

// errorTable is {err = text}. A text of one word gets the code ERR.
func errorTable(c sandbox.Call, text string) *lua.LTable {
	code, message, spaced := strings.Cut(text, " ")
	if !spaced {
		code, message = "ERR", text
	}
	return c.NewRecord("err", c.Text(code+" "+strings.Trim(message, "\r\n")))
}

// oneLine is text as a status or an error can hold it.
func oneLine(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r", " "), "\n", " ")
}

// replier converts what a script returns.
type replier struct {
	c     sandbox.Call
	resp3 bool // the script has chosen it
}

func (r replier) reply(v lua.LValue, depth int) resp.Value {
	r.c.Work(1)
	r.c.Alloc(replyItemBytes)
	switch v := v.(type) {
	case lua.LString:
		r.c.Alloc(len(v))
		r.c.Scan(len(v))
		return resp.Bulk(string(v))
	case lua.LNumber:
		return resp.Int(sandbox.Truncate(float64(v)))
	case lua.LBool:
		if r.resp3 {
			return resp.Bool(bool(v))
		}
		if v {
			return resp.Int(1)
		}
	case *lua.LTable:
		if depth == maxReplyDepth {
			return resp.Err(resp.Error("ERR reached lua stack limit"))
		}
		return r.table(v, depth+1)
	}
	return resp.Null()
}

func (r replier) text(t *lua.LTable, field string) (string, bool) {
	s, ok := t.RawGetString(field).(lua.LString)
	r.c.Alloc(len(s))
	r.c.Scan(len(s))
	return string(s), ok
}

func (r replier) table(t *lua.LTable, depth int) resp.Value {
	r.c.Work(sandbox.InstructionsPerStep)
	if text, ok := r.text(t, "err"); ok {
		return resp.Err(resp.Error(oneLine(strings.TrimRight(text, "\r\n"))))
	}
	if text, ok := r.text(t, "ok"); ok {
		return resp.Status(oneLine(text))
	}
	if f, ok := t.RawGetString("double").(lua.LNumber); ok {
		return resp.Double(float64(f))
	}
	if digits, ok := r.text(t, "big_number"); ok {
		return resp.Value{Kind: resp.KindBigNumber, Str: oneLine(digits)}
	}
	if verbatim, ok := t.RawGetString("verbatim_string").(*lua.LTable); ok {
		format, hasFormat := r.text(verbatim, "format")
		if text, ok := r.text(verbatim, "string"); ok && hasFormat {
			return resp.Value{Kind: resp.KindVerbatim, Str: (format + "   ")[:3] + ":" + text}
		}
	}
	var items []resp.Value
	if entries, ok := t.RawGetString("map").(*lua.LTable); ok {
		for key, v := range r.c.Entries(entries) {
			items = append(items, r.reply(key, depth), r.reply(v, depth))
		}
		return resp.Map(items...)
	}
	if members, ok := t.RawGetString("set").(*lua.LTable); ok {
		for member := range r.c.Entries(members) {
			items = append(items, r.reply(member, depth))
		}
		return resp.Set(items...)
	}
	for i := 1; t.RawGetInt(i) != lua.LNil; i++ {
		items = append(items, r.reply(t.RawGetInt(i), depth))
	}
	return resp.Array(items...)
}
