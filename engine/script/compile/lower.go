package compile

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// lightBytes is the longest string that is hashed or compared in about an instruction's time.
const lightBytes = 64

// target is what assigning to an expression would change.
type target uint8

const (
	toNothing target = iota
	toLocal
	toGlobal
	toField
)

// expr is a tree, with what the parser knows about it.
type expr struct {
	node   ast.Expr
	name   string // for errors, as "local 'n'"
	height int
	many   bool // it is a call or "...", which may give any number of values
	light  bool // it cannot be a long string, short of a metamethod
	target target
	parts  []expr // a field's table and key
	joined []expr // the operands of a Concat
}

func nodes(list []expr) []ast.Expr {
	out := make([]ast.Expr, len(list))
	for i, e := range list {
		out[i] = e.node
	}
	return out
}

// placed gives a node the site of the token just passed, with the names of its operands.
func placed[N ast.PositionHolder](p *parser, node N, operands ...string) N {
	return placedAt(p, p.lastLine, node, operands...)
}

func placedAt[N ast.PositionHolder](p *parser, line int, node N, operands ...string) N {
	if slices.ContainsFunc(operands, func(name string) bool { return name != "" }) {
		line |= len(p.operands) << lineBits
		p.operands = append(p.operands, operands)
	}
	node.SetLine(line)
	node.SetLastLine(line)
	return node
}

// over makes an expression of a node that has these children.
func (p *parser) over(node ast.Expr, children ...expr) expr {
	e := expr{node: node}
	for _, child := range children {
		e.height = max(e.height, child.height+1)
	}
	if p.spend(e.height); e.height > maxHeight {
		p.failHere("function or expression too complex")
	}
	return e
}

// single cuts an expression to one value.
func single(e expr) expr {
	if e.many {
		e.node.(*ast.FuncCallExpr).AdjustRet, e.many = true, false
	}
	return e
}

func (p *parser) call(fn expr, args []expr) expr { return p.callAt(p.lastLine, fn, args) }

func (p *parser) callAt(line int, fn expr, args []expr) expr {
	e := p.over(placedAt(p, line, &ast.FuncCallExpr{Func: fn.node, Args: nodes(args)}, "", fn.name), append(args, fn)...)
	e.many = true
	return e
}

func (p *parser) opNode(op Op) ast.Expr { return p.text(p.opPrefix + string(rune(op))).node }

// op calls an op for one value.
func (p *parser) op(op Op, args ...expr) expr {
	names := make([]string, len(args))
	for i, arg := range args {
		names[i], args[i] = arg.name, single(arg)
	}
	return p.over(placed(p, &ast.FuncCallExpr{Func: p.opNode(op), Args: nodes(args), AdjustRet: true}, names...), args...)
}

func (p *parser) weighed(e expr) expr {
	if e.light {
		return e
	}
	return p.op(Weigh, e)
}

func (p *parser) index(table, key expr) expr {
	read := p.weighed(key)
	e := p.over(placed(p, &ast.AttrGetExpr{Object: table.node, Key: read.node}, table.name), table, read)
	e.name, e.target, e.parts = "field '?'", toField, []expr{table, key}
	if literal, ok := key.node.(*ast.StringExpr); ok {
		e.name = "field '" + literal.Value + "'"
	}
	return e
}

func (p *parser) unary(operator kind, operand expr) (e expr) {
	switch operator {
	case "#":
		e = p.op(Length, operand)
	case "not":
		e = p.over(placed(p, &ast.UnaryNotOpExpr{Expr: operand.node}), operand)
	default:
		e = p.over(placed(p, &ast.UnaryMinusOpExpr{Expr: operand.node}, operand.name), operand)
	}
	e.light = true
	return e
}

func (p *parser) binary(operator kind, left, right expr) (e expr) {
	switch text := string(operator); operator {
	case "and", "or":
		return p.over(placed(p, &ast.LogicalOpExpr{Operator: text, Lhs: left.node, Rhs: right.node}), left, right)
	case "..":
		operands := []expr{left, right}
		if right.joined != nil {
			operands = append(operands[:1], right.joined...)
		}
		e = p.op(Concat, operands...)
		e.joined = operands
		return e
	case "<", ">", "<=", ">=", "==", "~=":
		if !right.light {
			left = p.weighed(left)
		}
		e = p.over(placed(p, &ast.RelationalOpExpr{Operator: text, Lhs: left.node, Rhs: right.node}), left, right)
	default:
		node := &ast.ArithmeticOpExpr{Operator: text, Lhs: left.node, Rhs: right.node}
		e = p.over(placed(p, node, left.name, right.name), left, right)
	}
	e.light = true
	return e
}

// hold declares so many hidden locals with these values.
func (p *parser) hold(count int, values []expr) (ast.Stmt, []expr) {
	names, held := make([]string, count), make([]expr, count)
	for i := range names {
		names[i] = p.hiddenName()
		held[i] = expr{node: placed(p, &ast.IdentExpr{Value: names[i]})}
	}
	return placed(p, &ast.LocalAssignStmt{Names: names, Exprs: nodes(values)}), held
}

// assign works out every table, key and value into a hidden local, and then
// stores from right to left. gopher-lua would store each value as it came,
// which breaks "a, b = b, a".
func (p *parser) assign(targets, values []expr) ast.Stmt {
	if len(targets) == 1 && len(values) == 1 && targets[0].target == toField {
		return p.store(targets[0], values[0])
	}
	var block []ast.Stmt
	hold := func(count int, values ...expr) []expr {
		declaration, held := p.hold(count, values)
		block = append(block, declaration)
		return held
	}
	for i, t := range targets {
		if t.target == toField {
			targets[i].parts = hold(2, t.parts...)
			targets[i].parts[0].name = t.parts[0].name
		}
	}
	for i, value := range slices.Backward(hold(len(targets), values...)) {
		block = append(block, p.store(targets[i], value))
	}
	return p.do(block...)
}

func (p *parser) store(t, value expr) ast.Stmt {
	switch t.target {
	case toField:
		return placed(p, &ast.FuncCallStmt{Expr: p.op(Set, t.parts[0], t.parts[1], value).node})
	case toGlobal:
		return placed(p, &ast.FuncCallStmt{Expr: p.op(SetGlobal, value).node})
	}
	return placed(p, &ast.AssignStmt{Lhs: []ast.Expr{t.node}, Rhs: []ast.Expr{value.node}})
}
