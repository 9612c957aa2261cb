package cell_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// This file is a small library that uses each part of the package's interface.

// A point is ordered coordinate by coordinate, and the int n is point(n, n).
type point struct{ x, y int }

var pointType, ruleType = object.NewType("point"), object.NewType("rule")

func (p point) String() string   { return fmt.Sprintf("point(%d, %d)", p.x, p.y) }
func (point) Type() *object.Type { return pointType }
func (p point) CacheKey() string { return p.String() }

// Hash is that of the int that the point may equal.
func (p point) Hash(ctx context.Context) (int64, error) {
	return object.From(ctx).Hash(object.Int(p.x))
}

func (p point) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	q, ok := other.(point)
	if n, isInt := other.(object.Int); isInt {
		q, ok = point{x: int(n), y: int(n)}, true
	}
	le, ge := p.x <= q.x && p.y <= q.y, p.x >= q.x && p.y >= q.y
	return map[object.Op]bool{object.Eq: le && ge, object.Le: le, object.Ge: ge, object.Lt: le && !ge, object.Gt: ge && !le}[op], ok, nil
}

func (p point) Float(context.Context) (float64, error) {
	if p.x != p.y {
		return 0, errors.New("not a number")
	}
	return float64(p.x), nil
}

func (p point) Get(context.Context, object.Value) (object.Value, bool, error) {
	return nil, false, errors.New("a point holds nothing")
}

func (p point) AttrNames() []string { return []string{"broken", "moved"} }

func (p point) Attr(_ context.Context, name string) (object.Value, error) {
	switch name {
	case "broken":
		panic("broken attribute")
	case "moved":
		return bind.Method("moved", bind.Builtin{Signature: "moved(by=1)", Doc: "Moves right.",
			Impl: func(_ context.Context, by int) (point, error) { return point{x: p.x + by, y: p.y}, nil }}), nil
	}
	return nil, nil
}

// A rule calls its function as it stood.
type rule struct {
	s      *cell.Session
	fn     object.Callable
	pinned *interp.Pinned
}

type lastPin struct{ rule *rule }

func (r *rule) String() string     { return "<rule>" }
func (r *rule) Type() *object.Type { return ruleType }
func (r *rule) Name() string       { return "rule" }

func (r *rule) AttrNames() []string { return []string{"result"} }

func (r *rule) Attr(context.Context, string) (object.Value, error) { return r.Call(nil, nil, nil) }

func (r *rule) Display(context.Context) (*repl.Bundle, error) { return repl.Text("a rule"), nil }

func (r *rule) Call(_ *object.Thread, args object.Tuple, _ []object.Keyword) (result object.Value, err error) {
	err = r.pinned.Run(func() error {
		result, err = r.s.Call(r.fn, args...)
		return err
	})
	return result, err
}

type even int

func (e *even) Unpack(ctx context.Context, v object.Value) error {
	n, err := bind.Unpack[int](ctx, v)
	*e = even(n)
	if err == nil && n%2 != 0 {
		return errors.New("want an even number")
	}
	return err
}

type sizes struct{ Width float64 }

type options struct {
	sizes
	Title *string
	LogX  bool
}

func newSession() *cell.Session {
	return cell.NewSession(bind.Topic{Name: "Test", Builtins: []bind.Builtin{
		{Signature: "point(x, y)", Doc: "A point.", Impl: func(_ context.Context, x, y int) (point, error) { return point{x: x, y: y}, nil }},
		{Signature: "pin(f)", Impl: func(ctx context.Context, f object.Callable) (*rule, error) {
			s := cell.From(ctx)
			r := &rule{s: s, fn: f, pinned: s.Pin(f)}
			cell.Local[lastPin](s).rule = r
			return r, nil
		}},
		{Signature: "apply(f, x)", Impl: func(ctx context.Context, f object.Callable, x object.Value) (object.Value, error) {
			result, err := cell.From(ctx).Call(f, x)
			if err != nil {
				return nil, fmt.Errorf("while applying: %w", err)
			}
			return result, nil
		}},
		{Signature: "figure(*xs, title=None, width=4, log_x=False)", Doc: "Draws.", Impl: func(_ context.Context, xs []even, o options) (string, error) {
			return fmt.Sprint(xs, o.Title != nil, o.Width, o.LogX), nil
		}},
		{Signature: "echo(n, rows=(), *, at=None, names=(\"a\", \"b\"))",
			Impl: func(_ context.Context, n *big.Int, rows [][]int, at *point, names []string) ([]string, error) {
				return []string{n.String(), fmt.Sprint(rows), fmt.Sprint(at), fmt.Sprint(names)}, nil
			}},
		{Signature: "crash()", Impl: func(context.Context) error { panic("on purpose") }},
		{Signature: "work()", Impl: func(ctx context.Context) error {
			for meter := job.Start(ctx, "working", "steps"); ; {
				if err := meter.Add(1); err != nil {
					return err
				}
			}
		}},
		{Signature: "origin", Impl: func(context.Context) object.Value { return point{} }},
		{Signature: "check(condition)", Impl: func(_ context.Context, condition bool) error {
			if !condition {
				return errors.New("false")
			}
			return nil
		}},
	}})
}
