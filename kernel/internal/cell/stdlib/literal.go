package stdlib

import (
	"context"
	"errors"
	"strings"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

func astPrimitives(context.Context) bind.Members {
	return bind.Members{pure("literal_eval(text)", "The value of a text of constants, and of tuples, lists, sets and dicts of those.", "", evaluateLiteral)}
}

var errNoLiteral = errors.New("the text may have only constants, tuples, lists, sets and dicts")

func evaluateLiteral(ctx context.Context, text string) (object.Value, error) {
	const tokenCost = 400 // bytes
	if err := job.Reserve(ctx, syntax.Count(text), tokenCost); err != nil {
		return nil, err
	}
	cell, err := syntax.Parse(strings.TrimSpace(text))
	if err != nil {
		return nil, object.Errorf("SyntaxError", "%w", err)
	}
	if len(cell.Body) != 1 || !is[*syntax.Return](cell.Body[0]) {
		return nil, object.Errorf("SyntaxError", "want one expression")
	}
	return literal(object.From(ctx), cell.Body[0].(*syntax.Return).X)
}

func literal(t *object.Thread, n syntax.Node) (object.Value, error) {
	switch n := n.(type) {
	case *syntax.Const:
		return n.Value, nil
	case *syntax.Unary:
		op, signed := map[string]object.Op{"-": object.Neg, "+": object.Pos}[n.Op]
		if x, ok := n.X.(*syntax.Const); ok && signed && (object.IsInt(x.Value) || is[object.Float](x.Value)) {
			return t.Unary(op, x.Value)
		}
	case *syntax.Call:
		if f, ok := n.Fn.(*syntax.Ident); ok && f.Name == "set" && len(n.Args) == 0 {
			return new(object.Set), nil
		}
	case *syntax.Pair:
		return literalDisplay(t, syntax.Tuple, []syntax.Node{n.Key, n.Value})
	case *syntax.Display:
		return literalDisplay(t, n.Shape, n.Items)
	}
	return nil, errNoLiteral
}

func literalDisplay(t *object.Thread, shape syntax.Shape, nodes []syntax.Node) (_ object.Value, err error) {
	items := make(object.Tuple, len(nodes))
	for i, n := range nodes {
		items[i], err = literal(t, n)
		if err != nil {
			return nil, err
		}
	}
	switch shape {
	case syntax.List:
		return object.NewList(items), nil
	case syntax.Set:
		return t.NewSet(items)
	case syntax.Dict:
		d := new(object.Dict)
		return d, t.Update(d, items, nil)
	}
	return items, nil
}
