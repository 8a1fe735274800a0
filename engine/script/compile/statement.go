package compile

import (
	"github.com/yuin/gopher-lua/ast"
)

func (p *parser) atBlockEnd() bool {
	switch p.token.kind {
	case "else", "elseif", "end", "until", eof:
		return true
	}
	return false
}

func (p *parser) block(locals ...string) []ast.Stmt {
	defer p.scope(locals...)()
	return p.statements()
}

func (p *parser) do(statements ...ast.Stmt) ast.Stmt {
	return placed(p, &ast.DoBlockStmt{Stmts: statements})
}

func (p *parser) statements() []ast.Stmt {
	p.enter()
	defer p.leave()
	var list []ast.Stmt
	for last := false; !last && !p.atBlockEnd(); p.accept(";") {
		last = p.token.kind == "return" || p.token.kind == "break"
		if p.accept("local") {
			list = append(list, p.local()...)
		} else {
			list = append(list, p.statement())
		}
	}
	return list
}

func (p *parser) statement() ast.Stmt {
	line, opener := p.line, p.token.kind
	var s ast.Stmt
	switch {
	case p.accept("if"):
		s = p.branches()
	case p.accept("while"):
		s = p.while()
	case p.accept("for"):
		s = p.forLoop()
	case p.accept("do"):
		s = p.do(p.block()...)
	case p.accept("repeat"):
		return p.repeat(line)
	case p.accept("function"):
		return p.namedFunction(line)
	case p.accept("return"):
		var values []expr
		if !p.atBlockEnd() && p.token.kind != ";" {
			values = p.expressionList()
		}
		return placed(p, &ast.ReturnStmt{Exprs: nodes(values)})
	case p.accept("break"):
		return p.leaveLoop()
	default:
		return p.callOrAssignment()
	}
	p.expectClose("end", opener, line)
	return s
}

// branches parses what follows "if", up to "end".
func (p *parser) branches() ast.Stmt {
	first := p.branch()
	last := first
	for count := 0; p.accept("elseif"); count++ {
		if count == maxHeight {
			p.failHere("control structure too long")
		}
		next := p.branch()
		last.Else, last = []ast.Stmt{next}, next
	}
	if p.accept("else") {
		last.Else = p.block()
	}
	return first
}

func (p *parser) branch() *ast.IfStmt {
	s := placed(p, &ast.IfStmt{Condition: p.expression().node})
	p.expect("then")
	s.Then = p.block()
	return s
}

func (p *parser) namedFunction(line int) ast.Stmt {
	target := p.variable(p.expectName())
	for p.accept(".") {
		target = p.index(target, p.text(p.expectName()))
	}
	var self []string
	if p.accept(":") {
		target, self = p.index(target, p.text(p.expectName())), []string{"self"}
	}
	value := p.function(line, self...)
	lastLine := p.lastLine
	p.lastLine = line // a definition happens on its first line
	defer func() { p.lastLine = lastLine }()
	return p.assign([]expr{target}, []expr{value})
}

func (p *parser) local() []ast.Stmt {
	if line := p.line; p.accept("function") {
		text := p.expectName()
		p.declare(text)
		return []ast.Stmt{
			placed(p, &ast.LocalAssignStmt{Names: []string{text}}),
			p.assign([]expr{p.variable(text)}, []expr{p.function(line)}),
		}
	}
	names := p.nameList()
	var values []expr
	if p.accept("=") {
		values = p.expressionList()
	}
	p.declare(names...)
	return []ast.Stmt{placed(p, &ast.LocalAssignStmt{Names: names, Exprs: nodes(values)})}
}

func (p *parser) callOrAssignment() ast.Stmt {
	targets := []expr{p.suffixed()}
	if targets[0].many {
		return placed(p, &ast.FuncCallStmt{Expr: targets[0].node})
	}
	for {
		if targets[len(targets)-1].target == toNothing {
			p.fail("syntax error")
		}
		if !p.accept(",") {
			break
		}
		if targets = append(targets, p.suffixed()); len(targets) > maxLevels {
			p.failHere("too many variables in assignment")
		}
	}
	p.expect("=")
	return p.assign(targets, p.expressionList())
}
