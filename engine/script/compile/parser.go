package compile

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// parser descends through Lua 5.1's grammar, building gopher-lua's tree with ops in place.
type parser struct {
	lexer
	fn       *function
	levels   int
	effort   int
	hidden   int // names made up so far
	opPrefix string
	operands [][]string // by site; 0 is for sites without names
}

// function is the scope of the function being parsed.
type function struct {
	outer     *function
	locals    []string
	variadic  bool
	loop      loop
	constants map[string]bool
}

func (p *parser) fail(message string) { p.failNear(p.token.text, message) }

func (p *parser) accept(k kind) bool {
	if p.token.kind != k {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(k kind) {
	if !p.accept(k) {
		p.fail(fmt.Sprintf("'%s' expected", k))
	}
}

// expectClose expects the token that ends what opener began on that line.
func (p *parser) expectClose(closer, opener kind, line int) {
	if p.token.kind != closer && line != p.line {
		p.fail(fmt.Sprintf("'%s' expected (to close '%s' at line %d)", closer, opener, line))
	}
	p.expect(closer)
}

func (p *parser) expectName() string {
	text := p.token.text
	p.expect(name)
	return text
}

func (p *parser) nameList() []string {
	names := []string{p.expectName()}
	for p.accept(",") {
		names = append(names, p.expectName())
	}
	return names
}

func (p *parser) enter() {
	if p.levels++; p.levels >= maxLevels {
		p.failHere("chunk has too many syntax levels")
	}
}

func (p *parser) leave() { p.levels-- }

func (p *parser) declare(names ...string) {
	const maxLocals = 200
	if p.fn.locals = append(p.fn.locals, names...); len(p.fn.locals) > maxLocals {
		p.failHere(fmt.Sprintf("function has more than %d local variables", maxLocals))
	}
}

// scope opens a scope with these locals, and returns what closes it.
func (p *parser) scope(names ...string) func() {
	fn, before := p.fn, len(p.fn.locals)
	p.declare(names...)
	return func() { fn.locals = fn.locals[:before] }
}

// hiddenName is a new name that no source can spell.
func (p *parser) hiddenName() string {
	p.hidden++
	return fmt.Sprintf("(%d)", p.hidden)
}

// variable resolves a name.
func (p *parser) variable(text string) expr {
	e := expr{node: placed(p, &ast.IdentExpr{Value: text}), name: "local '" + text + "'", target: toLocal}
	for fn := p.fn; fn != nil; fn = fn.outer {
		p.spend(len(fn.locals))
		if slices.Contains(fn.locals, text) {
			if fn != p.fn {
				e.name = "upvalue '" + text + "'"
			}
			return e
		}
	}
	p.constant(text)
	e.name, e.target = "global '"+text+"'", toGlobal
	return e
}

// constant accounts for the search that the compiler will make for it.
func (p *parser) constant(text string) {
	p.fn.constants[text] = true
	p.spend(len(p.fn.constants))
}

func (p *parser) spend(effort int) {
	if p.effort += effort; p.effort > maxEffort {
		p.failHere("script has too many constants and variables")
	}
}

func (p *parser) functionBody(params *ast.ParList) []ast.Stmt {
	p.fn = &function{outer: p.fn, variadic: params.HasVargs, constants: map[string]bool{}}
	body := p.block(params.Names...)
	p.fn = p.fn.outer
	return body
}

// function parses from the parameters to "end". A method passes "self".
func (p *parser) function(line int, self ...string) expr {
	params := &ast.ParList{Names: self}
	p.expect("(")
	for more := p.token.kind != ")"; more; more = !params.HasVargs && p.accept(",") {
		switch {
		case p.token.kind == name:
			params.Names = append(params.Names, p.expectName())
		case p.accept("..."):
			params.HasVargs = true
		default:
			p.fail("<name> or '...' expected")
		}
	}
	p.expect(")")
	body := p.functionBody(params)
	p.expectClose("end", "function", line)
	p.fn.loop.closures = true
	return p.op(Closure, expr{node: placed(p, &ast.FunctionExpr{ParList: params, Stmts: body})})
}
