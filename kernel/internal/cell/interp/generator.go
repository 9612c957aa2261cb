package interp

import (
	"context"
	"fmt"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// A generator is a call that has stopped at a yield.
type generator struct {
	function  *Function
	registers []object.Value // nil once it has ended
	cursors   []object.Cursor
	first     [1]object.Cursor // which spares most an allocation
	suspended *instr           // its Yield or YieldFrom; nil at the start
	delegate  object.Value     // the iterator of a YieldFrom
	returned  object.Value     // once it has ended
	running   bool
}

// GeneratorType is the type of a generator.
var GeneratorType = object.NewIteratorType("generator")

// newGenerator takes a copy of the registers.
func newGenerator(f *Function, r []object.Value) *generator {
	g, own := object.WithRoom[generator](len(r))
	copy(own, r)
	g.function = f
	g.registers = own
	g.cursors = g.first[:]
	if f.Loops > 1 {
		g.cursors = make([]object.Cursor, f.Loops)
	}
	return g
}

func (*generator) Type() *object.Type { return GeneratorType }

func (g *generator) String() string {
	return fmt.Sprintf("<generator object %s at %p>", g.function.QualifiedName, g)
}

// Returned implements [object.Returner].
func (g *generator) Returned() object.Value {
	returned := orElse(g.returned, object.None)
	g.returned = nil
	return returned
}

func (g *generator) Next(*object.Thread) (object.Value, error) { return g.resume(object.None, nil) }

// resume goes on with a value for the yield, or with an error to raise there. It returns the
// next item, or nil at the end.
func (g *generator) resume(sent object.Value, thrown error) (item object.Value, err error) {
	m := g.function.m
	switch {
	case g.registers == nil:
		return nil, thrown
	case g.running:
		return nil, object.Errorf("ValueError", "the generator is already running, or was stopped by an interrupt")
	}
	if err := m.enter(g.function); err != nil {
		return nil, err
	}
	g.running = true
	item, err = g.advance(sent, thrown)
	m.leave()
	// After an interrupt it stays marked, as to end quietly would cut its items short.
	g.running = err != nil && (m.Thread.Context().Err() != nil || object.Is(err, "MemoryError"))
	if g.suspended != nil || g.running {
		return item, err
	}
	clear(g.registers)
	g.registers, g.cursors, g.first[0], g.returned = nil, nil, object.Cursor{}, item
	if object.Is(err, "StopIteration") { // which would otherwise end the loop over it without a word
		err = object.Errorf("RuntimeError", "a generator raised StopIteration: %w", err)
	}
	return nil, err
}

// advance runs to the next item or to the end, where it returns the result and is not suspended.
func (g *generator) advance(sent object.Value, thrown error) (object.Value, error) {
	m, p := g.function.m, g.function.program
	for {
		if g.delegate != nil {
			var item object.Value
			item, sent, thrown = forward(&m.Thread, g.delegate, sent, thrown)
			if item != nil {
				return item, nil
			}
			g.delegate = nil
			g.registers[g.suspended.A] = orElse(sent, g.registers[g.suspended.A])
		}
		next, err := p.entry, thrown
		if at := g.suspended; at != nil && thrown != nil {
			next, err = m.catch(p, at, g.registers, thrown)
		} else if at != nil {
			next = at.next
		}
		g.suspended = nil
		if err != nil {
			return nil, err
		}
		m.sent = sent
		var result object.Value
		result, g.suspended, err = m.run(p, g.registers, g.cursors, next)
		if g.suspended == nil || g.suspended.Op == code.Yield {
			return result, err
		}
		sent = object.None
		g.delegate, thrown = m.Thread.Iter(result)
		if thrown != nil {
			g.delegate = nil
		}
	}
}

var (
	sendSelector  = object.Select("send")
	throwSelector = object.Select("throw")
	closeSelector = object.Select("close")
	valueSelector = object.Select("value")
)

// forward resumes the iterator of a "yield from", as PEP 380 says. It returns its next item,
// or else its result or its error.
func forward(t *object.Thread, delegate, sent object.Value, thrown error) (item, result object.Value, err error) {
	inner, isGenerator := delegate.(*generator)
	switch {
	case object.Is(thrown, "GeneratorExit"):
		if _, err := callIfAny(t, delegate, closeSelector); err != nil {
			return nil, nil, err
		}
		return nil, nil, thrown
	case isGenerator:
		item, err = inner.resume(sent, thrown)
		if item == nil && err == nil {
			result = inner.Returned()
		}
		return item, result, err
	case thrown != nil:
		item, err = callIfAny(t, delegate, throwSelector, t.Catch(thrown))
		if item == nil && err == nil {
			return nil, nil, thrown
		}
	case sent != object.None:
		item, err = t.CallMethod(delegate, sendSelector, object.Tuple{sent}, nil)
	case is[object.Iterator](delegate):
		item, err = t.Next(delegate)
		return item, object.None, err
	default:
		item, err = t.Advance(delegate)
	}
	if object.Is(err, "StopIteration") {
		result, err = t.Attr(t.Catch(err), valueSelector)
	}
	return item, result, err
}

// callIfAny calls a method, or returns nil if there is none.
func callIfAny(t *object.Thread, x object.Value, name *object.Selector, args ...object.Value) (object.Value, error) {
	method, err := t.OptionalAttr(x, name)
	if method == nil {
		return nil, err
	}
	return t.Apply(method, args, nil)
}

// step is resume for a method, which fails with StopIteration at the end.
func (g *generator) step(t *object.Thread, sent object.Value, thrown error) (object.Value, error) {
	item, err := g.resume(sent, thrown)
	if item == nil && err == nil {
		err = t.StopIteration(g.Returned())
	}
	return item, err
}

func (g *generator) send(ctx context.Context, value object.Value) (object.Value, error) {
	if g.registers != nil && g.suspended == nil && !g.running && value != object.None {
		return nil, object.Errorf("TypeError", "a generator that has not started can only be sent None")
	}
	return g.step(object.From(ctx), value, nil)
}

func (g *generator) throw(ctx context.Context, exception, argument object.Value) (_ object.Value, err error) {
	t := object.From(ctx)
	if object.IsException(argument) {
		exception = argument
	} else if argument != object.None {
		exception, err = t.Call(exception, argument)
	}
	if err != nil {
		return nil, err
	}
	thrown := t.Raise(exception, nil, nil)
	if !is[*object.Raised](thrown) {
		return nil, thrown
	}
	return g.step(t, object.None, thrown)
}

func (g *generator) close(ctx context.Context) (object.Value, error) {
	item, err := g.resume(object.None, object.From(ctx).Raise(object.ExceptionTypes["GeneratorExit"], nil, nil))
	switch {
	case item != nil:
		return nil, object.Errorf("RuntimeError", "the generator yielded though it was closed")
	case object.Is(err, "GeneratorExit"):
		return object.None, nil
	}
	return g.Returned(), err
}

func (g *generator) methods() bind.Members {
	return bind.Members{
		{Signature: "send(value)", Doc: "The next item, after the yield has given `value`.", Impl: g.send},
		{Signature: "throw(exception, argument=None)", Doc: "The next item, after the yield has raised an exception.", Impl: g.throw},
		{Signature: "close()", Doc: "Ends the generator, so that its finally clauses run.", Impl: g.close},
	}
}

// AttrNames implements [object.Attributer].
func (g *generator) AttrNames() []string { return g.methods().AttrNames() }

// Attr implements [object.Attributer].
func (g *generator) Attr(ctx context.Context, name string) (object.Value, error) {
	if name == "__name__" {
		return object.String(g.function.Name()), nil
	}
	return g.methods().Attr(ctx, name)
}
