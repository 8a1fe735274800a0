// Package compile turns Lua 5.1 source into gopher-lua bytecode that a sandbox
// can hold to limits.
//
// gopher-lua's machine can be stopped between instructions, but one instruction
// may do any amount of work: "s .. s" doubles a string and "t[1e6] = 1" fills an
// array. So each such construct is compiled into a call of an Op, a Go function
// that the sandbox supplies and that counts first:
//
//	t[k] = a .. b      →      Set(t, k, Concat(a, b))
//
// The source is parsed here, not by gopher-lua, because learners meet Lua's
// syntax errors word for word, and because its run-time errors name variables
// ("local 'n'"), which takes a record of each Site.
package compile

import (
	"crypto/sha1"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// MaxSource is the most bytes that a chunk may have.
const MaxSource = 1 << 20

const (
	maxLevels = 200  // of nested blocks and expressions, as in Lua
	maxHeight = 1000 // of an expression's tree, which a chain such as a+b+c raises without nesting
	// maxEffort bounds gopher-lua's compiler, which finds each constant by a linear search.
	maxEffort = 100_000_000
	lineBits  = 21 // enough for the lines of MaxSource
)

// Op is work that compiled code leaves to the sandbox.
type Op uint8

// The ops, with their arguments. Those marked = return their arguments.
const (
	Concat    Op = iota // (a, b, ...) joins
	Length              // (v) is #v
	Set                 // (t, k, v) assigns
	SetGlobal           // (v) assigns to a global
	Weigh               // = (v) is about to be hashed or compared
	Spread              // = (...) are about to be copied
	FieldKey            // = (k) is about to be a key in a table constructor
	Table               // (t, keyed, items, ...) returns t, just built of so many fields, with the rest added
	Closure             // = (f) was just made
	ForNumber           // (v, what) returns v as a bound of a for loop
	Ops                 // the number of ops
)

// Chunk is compiled source. It never changes, so any number of machines may share it.
type Chunk struct {
	Proto *lua.FunctionProto
	// Effort is the work that compiling took, in about the time of an instruction each.
	Effort int
	// Bytes is about the memory that the chunk takes.
	Bytes int

	name     string
	operands [][]string
}

// Site is a place in a chunk.
type Site struct {
	Chunk string // the name given to Compile
	Line  int

	operands []string
}

// Operand says where the ith operand at the site came from, as "local 'n'", or
// "" if it has no name. A call's operands are its receiver and its function.
func (s Site) Operand(i int) string {
	if i < len(s.operands) {
		return s.operands[i]
	}
	return ""
}

// String is the site as it opens a message: "user_script:3:".
func (s Site) String() string { return fmt.Sprintf("%s:%d:", shortName(s.Chunk, 60), s.Line) }

// SiteAt looks up what gopher-lua takes for a line number in compiled code.
func SiteAt(proto *lua.FunctionProto, position int) Site {
	chunk := proto.Constants[len(proto.Constants)-1].(*lua.LUserData).Value.(*Chunk)
	return Site{chunk.name, max(1, position&(1<<lineBits-1)), chunk.operands[position>>lineBits]}
}

// shortName follows Lua: "@name" and "=name" stand for themselves, and any other name is source text.
func shortName(name string, room int) string {
	if strings.HasPrefix(name, "@") || strings.HasPrefix(name, "=") {
		return name[1:min(len(name), room)]
	}
	line := name[:min(len(name), room-len(` [string "..."]  `))]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	if len(line) < len(name) {
		line += "..."
	}
	return `[string "` + line + `"]`
}

// syntaxError unwinds the parser.
type syntaxError string

func (e syntaxError) Error() string { return string(e) }

// Compile compiles source under a name such as "@user_script". The error is Lua's message.
func Compile(name, source string, ops [Ops]*lua.LFunction) (chunk *Chunk, err error) {
	if len(source) > MaxSource {
		return nil, fmt.Errorf("%s script is longer than the limit of %d bytes", Site{Chunk: name, Line: 1}, MaxSource)
	}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case syntaxError:
			chunk, err = nil, fault
		default:
			chunk, err = nil, fmt.Errorf("%s cannot be compiled: %v", Site{Chunk: name, Line: 1}, fault)
		}
	}()
	// An op stands in the tree as a string that opens with the source's own hash, which no source can hold.
	sum := sha1.Sum([]byte(source))
	p := &parser{lexer: lexer{name: name, source: source, line: 1}, opPrefix: string(sum[:]), operands: [][]string{nil}}
	p.next()
	body := p.functionBody(&ast.ParList{HasVargs: true})
	p.expect(eof)
	proto, err := lua.Compile(body, "")
	if err != nil {
		return nil, fmt.Errorf("%s function or expression too complex", Site{Chunk: name, Line: 1})
	}
	chunk = &Chunk{Proto: proto, Effort: 10_000 + 32*len(source) + p.effort, Bytes: 1024 + 64*len(source), name: name, operands: p.operands}
	link(proto, p.opPrefix, &ops, &lua.LUserData{Value: chunk})
	return chunk, nil
}

// link puts the ops in their places, and leaves the chunk behind the constants for SiteAt.
func link(proto *lua.FunctionProto, opPrefix string, ops *[Ops]*lua.LFunction, chunk *lua.LUserData) {
	for i, constant := range proto.Constants {
		if s, ok := constant.(lua.LString); ok && strings.HasPrefix(string(s), opPrefix) {
			proto.Constants[i] = ops[s[len(opPrefix)]]
		}
	}
	// The copies also shed the room that the compiler set aside.
	proto.Constants = slices.Concat(proto.Constants, []lua.LValue{chunk})
	proto.Code, proto.DbgSourcePositions = slices.Clone(proto.Code), slices.Clone(proto.DbgSourcePositions)
	proto.DbgCalls, proto.DbgLocals, proto.DbgUpvalues = nil, nil, nil
	proto.IsVarArg &^= lua.VarArgNeedsArg // Lua 5.0's table "arg" would be made uncounted
	for i, instruction := range proto.Code {
		// Without a size for each part, a table takes 32 slots for its first entry there.
		if int(instruction>>26) == lua.OP_NEWTABLE {
			proto.Code[i] |= 1<<9 | 1
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		link(inner, opPrefix, ops, chunk)
	}
}
