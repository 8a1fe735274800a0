package compile

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// Loops are built so as to avoid three faults in gopher-lua's compiler: a jump
// back to another jump goes astray, "break" closes upvalues only if the loop's
// own block has one, and a generic for leaves stale registers in place of
// missing values.

// loop is the innermost loop being parsed.
type loop struct {
	anchor   ast.Expr // a hidden local of the loop's own block
	closures bool     // one has been made in the loop so far
}

// loopBody opens the body with the anchor's declaration, which is also where the jump back lands.
func (p *parser) loopBody(parse func() []ast.Stmt) []ast.Stmt {
	declaration, anchor := p.hold(1, nil)
	outer := p.fn.loop
	p.fn.loop = loop{anchor: anchor[0].node}
	body := append([]ast.Stmt{declaration}, parse()...)
	outer.closures = outer.closures || p.fn.loop.closures
	p.fn.loop = outer
	return body
}

func (p *parser) doBody(locals ...string) []ast.Stmt {
	p.expect("do")
	return p.loopBody(func() []ast.Stmt { return p.block(locals...) })
}

// leaveLoop makes the anchor an upvalue if need be, in code that never runs.
func (p *parser) leaveLoop() ast.Stmt {
	if p.fn.loop.anchor == nil {
		p.fail("no loop to break")
	}
	leave := placed(p, &ast.BreakStmt{})
	if !p.fn.loop.closures {
		return leave
	}
	use := placed(p, &ast.ReturnStmt{Exprs: []ast.Expr{p.fn.loop.anchor}})
	capture, _ := p.hold(1, []expr{{node: placed(p, &ast.FunctionExpr{ParList: new(ast.ParList), Stmts: []ast.Stmt{use}})}})
	return p.do(placed(p, &ast.IfStmt{Condition: placed(p, &ast.FalseExpr{}), Then: []ast.Stmt{capture}}), leave)
}

// while tests its condition inside the body, after the anchor.
func (p *parser) while() ast.Stmt {
	done := p.unary("not", p.expression())
	test := placed(p, &ast.IfStmt{Condition: done.node, Then: []ast.Stmt{placed(p, &ast.BreakStmt{})}})
	s := placed(p, &ast.WhileStmt{Condition: placed(p, &ast.TrueExpr{})})
	s.Stmts = slices.Insert(p.doBody(), 1, ast.Stmt(test))
	return s
}

func (p *parser) repeat(line int) ast.Stmt {
	defer p.scope()()
	body := p.loopBody(p.statements)
	p.expectClose("until", "repeat", line)
	return placed(p, &ast.RepeatStmt{Stmts: body, Condition: p.expression().node})
}

func (p *parser) forLoop() ast.Stmt {
	names := p.nameList()
	if len(names) == 1 && p.accept("=") {
		s := placed(p, &ast.NumberForStmt{Name: names[0], Init: p.bound("initial value")})
		p.expect(",")
		s.Limit = p.bound("limit")
		if p.accept(",") {
			s.Step = p.bound("step")
		}
		s.Stmts = p.doBody(names...)
		return s
	}
	if len(names) == 1 && p.token.kind != "in" {
		p.fail("'=' or 'in' expected")
	}
	p.expect("in")
	declaration, iterator := p.hold(3, p.expressionList())
	s := placed(p, &ast.GenericForStmt{Names: names, Exprs: nodes(iterator)})
	s.Stmts = p.doBody(names...)
	return p.do(declaration, s)
}

// bound parses a bound of a numeric for, which Lua accepts as a string too.
func (p *parser) bound(what string) ast.Expr {
	e := p.expression()
	if _, literal := e.node.(*ast.NumberExpr); literal {
		return e.node
	}
	return p.op(ForNumber, e, p.text(what)).node
}
