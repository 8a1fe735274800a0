package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// constructor parses "{…}". A last item that may give many values goes to the Table op.
func (p *parser) constructor() expr {
	line := p.line
	p.expect("{")
	var fields []*ast.Field
	var tallest expr
	var rest []expr
	items := 0
	for p.token.kind != "}" {
		key := p.fieldKey()
		value := p.expression()
		more := (p.accept(",") || p.accept(";")) && p.token.kind != "}"
		if key == nil && value.many && !more {
			rest = []expr{value}
			break
		}
		if key == nil {
			items++
		}
		fields = append(fields, &ast.Field{Key: key, Value: single(value).node})
		if tallest.height = max(tallest.height, value.height); !more {
			break
		}
	}
	p.expectClose("}", "{", line)
	args := []expr{
		p.over(placed(p, &ast.TableExpr{Fields: p.numbered(fields)}), tallest),
		p.number(float64(len(fields) - items)), p.number(float64(items)),
	}
	return single(p.call(expr{node: p.opNode(Table)}, append(args, rest...)))
}

// numbered gives items their keys, but for the run that opens the table.
// gopher-lua stores items in batches, and loses some if a keyed field follows a
// full batch, or if there are over 511 batches.
func (p *parser) numbered(fields []*ast.Field) []*ast.Field {
	run := slices.IndexFunc(fields, func(f *ast.Field) bool { return f.Key != nil })
	if run < 0 {
		run = len(fields)
	}
	if run = min(run, 511*lua.FieldsPerFlush); run > 0 && run%lua.FieldsPerFlush == 0 {
		run--
	}
	position := run
	for _, f := range fields[run:] {
		if f.Key == nil {
			position++
			f.Key = p.number(float64(position)).node
		}
	}
	return fields
}

// fieldKey parses "name =" or "[key] =", and returns nil before an item of a list.
func (p *parser) fieldKey() ast.Expr {
	if p.accept("[") {
		key := p.expression()
		p.expect("]")
		p.expect("=")
		return p.op(FieldKey, key).node
	}
	ahead := p.lexer
	if p.token.kind == name {
		if ahead.next(); ahead.token.kind == "=" {
			key := p.text(p.expectName())
			p.next()
			return key.node
		}
	}
	return nil
}
