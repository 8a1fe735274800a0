package compile

import (
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

const unaryPriority = 8

// priorities tells how tightly a binary operator binds on each side, and 0 for any other token.
func priorities(k kind) (left, right int) {
	switch k {
	case "or":
		return 1, 1
	case "and":
		return 2, 2
	case "<", ">", "<=", ">=", "==", "~=":
		return 3, 3
	case "..":
		return 5, 4
	case "+", "-":
		return 6, 6
	case "*", "/", "%":
		return 7, 7
	case "^":
		return 10, 9
	}
	return 0, 0
}

func (p *parser) expression() expr { return p.above(0) }

func (p *parser) expressionList() []expr {
	list := []expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

// above parses an expression whose operators all bind more tightly than limit.
func (p *parser) above(limit int) expr {
	p.enter()
	defer p.leave()
	var e expr
	if operator := p.token.kind; p.accept("not") || p.accept("-") || p.accept("#") {
		e = p.unary(operator, p.above(unaryPriority))
	} else {
		e = p.simple()
	}
	for {
		operator := p.token.kind
		left, right := priorities(operator)
		if left <= limit {
			return e
		}
		p.next()
		e = p.binary(operator, e, p.above(right))
	}
}

func (p *parser) simple() expr {
	t, line := p.token, p.line
	switch {
	case p.accept(number):
		f, _ := ParseNumber(t.text)
		return p.number(f)
	case p.accept(quoted):
		return p.text(t.value)
	case p.accept("nil"):
		return expr{node: placed(p, &ast.NilExpr{}), light: true}
	case p.accept("true"):
		return expr{node: placed(p, &ast.TrueExpr{}), light: true}
	case p.accept("false"):
		return expr{node: placed(p, &ast.FalseExpr{}), light: true}
	case p.accept("function"):
		return p.function(line)
	case t.kind == "{":
		return p.constructor()
	case t.kind == "...":
		if !p.fn.variadic {
			p.fail("cannot use '...' outside a vararg function")
		}
		p.next()
		return p.call(expr{node: p.opNode(Spread)}, []expr{{node: placed(p, &ast.Comma3Expr{})}})
	}
	return p.suffixed()
}

func (p *parser) number(f float64) expr {
	text := strconv.FormatFloat(f, 'g', -1, 64)
	p.constant(text)
	return expr{node: placed(p, &ast.NumberExpr{Value: text}), light: true}
}

func (p *parser) text(s string) expr {
	p.constant(s)
	return expr{node: placed(p, &ast.StringExpr{Value: s}), light: len(s) <= lightBytes}
}

func (p *parser) primary() expr {
	line := p.line
	if p.token.kind == name {
		return p.variable(p.expectName())
	}
	if !p.accept("(") {
		p.fail("unexpected symbol")
	}
	e := single(p.expression())
	p.expectClose(")", "(", line)
	e.target = toNothing
	return e
}

// suffixed parses a name or a bracketed expression, with the fields and calls that follow it.
func (p *parser) suffixed() expr {
	e := p.primary()
	for {
		switch k := p.token.kind; {
		case p.accept("."):
			e = p.index(e, p.text(p.expectName()))
		case p.accept("["):
			key := p.expression()
			p.expect("]")
			e = p.index(e, key)
		case p.accept(":"):
			method := p.expectName()
			p.constant(method)
			line := p.line
			args := p.arguments()
			e = p.over(placedAt(p, line, &ast.FuncCallExpr{Receiver: e.node, Method: method, Args: nodes(args)},
				e.name, "method '"+method+"'"), append(args, e)...)
			e.many = true
		case k == "(" || k == "{" || k == quoted:
			line := p.line
			e = p.callAt(line, e, p.arguments())
		default:
			return e
		}
	}
}

func (p *parser) arguments() []expr {
	switch line := p.line; p.token.kind {
	case quoted, "{":
		return []expr{p.simple()}
	case "(":
		if line != p.lastLine {
			p.fail("ambiguous syntax (function call x new statement)")
		}
		p.next()
		var args []expr
		if p.token.kind != ")" {
			args = p.expressionList()
		}
		p.expectClose(")", "(", line)
		return args
	}
	p.fail("function arguments expected")
	return nil
}
