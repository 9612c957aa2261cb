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
	frame     *frame       // nil once it has ended
	suspended *instr       // its Yield or YieldFrom; nil at the start
	delegate  object.Value // the iterator of a YieldFrom
	returned  object.Value // once it has ended
	running   bool
}

// GeneratorType is the type of a generator.
var GeneratorType = object.NewIteratorType("generator")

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

// Next implements [object.Iterator]. It is resume, with a shorter way to a plain yield.
func (g *generator) Next(*object.Thread) (object.Value, error) {
	f := g.function
	m := f.m
	if g.frame == nil || g.running || g.delegate != nil || !m.canEnterQuickly() {
		return g.resume(object.None, nil)
	}
	m.enterQuickly(f)
	g.running = true
	item, at, err := m.run(g.frame, g.continuation(object.None))
	g.suspended = at
	if at != nil && at.Op == code.Yield {
		m.leave()
		g.running = false
		return item, nil
	}
	if at != nil {
		item, err = g.advance(object.None, g.delegateTo(item))
	}
	return g.stop(item, err)
}

// resume goes on with a value for the yield, or with an error to raise there. It returns the
// next item, or nil at the end.
func (g *generator) resume(sent object.Value, thrown error) (object.Value, error) {
	switch {
	case g.frame == nil:
		g.returned = nil // it was for whoever saw the end
		return nil, thrown
	case g.running:
		return nil, object.Errorf("ValueError", "the generator is already running, or was stopped by an interrupt")
	}
	if err := g.function.m.enter(g.function); err != nil {
		return nil, err
	}
	g.running = true
	return g.stop(g.advance(sent, thrown))
}

// stop ends a turn that has given an item, or else the result or an error.
func (g *generator) stop(item object.Value, err error) (object.Value, error) {
	m := g.function.m
	m.leave()
	// After an interrupt it stays marked, as to end quietly would cut its items short.
	g.running = err != nil && (m.Thread.Context().Err() != nil || object.Is(err, "MemoryError"))
	if g.suspended != nil || g.running {
		return item, err
	}
	g.frame.release()
	g.end(item)
	if err != nil && object.Is(err, "StopIteration") { // which would otherwise end the loop over it without a word
		err = object.Errorf("RuntimeError", "a generator raised StopIteration: %w", err)
	}
	return nil, err
}

// end notes that the generator has returned, and has given up its frame. It costs no call.
func (g *generator) end(result object.Value) {
	g.frame = nil
	g.suspended = nil
	g.running = false
	g.returned = result
}

// continuation gives the yield its value, and returns the instruction to go on from.
func (g *generator) continuation(sent object.Value) *instr {
	at := g.suspended
	switch {
	case at == nil:
		return g.function.entry
	case at.Op == code.YieldFrom:
		g.frame.registers[at.A] = orElse(sent, object.None)
	case at.next.Op == code.Sent:
		g.frame.registers[at.next.A] = sent
		return at.next.next
	}
	return at.next
}

// delegateTo begins a "yield from".
func (g *generator) delegateTo(iterable object.Value) error {
	iterator, err := g.function.m.Thread.Iter(iterable)
	if err == nil {
		g.delegate = iterator
	}
	return err
}

// advance runs to the next item or to the end, where it returns the result and is not suspended.
func (g *generator) advance(sent object.Value, thrown error) (object.Value, error) {
	m := g.function.m
	for {
		if g.delegate != nil {
			var item object.Value
			item, sent, thrown = forward(&m.Thread, g.delegate, sent, thrown)
			if item != nil {
				return item, nil
			}
			g.delegate = nil
		}
		var next *instr
		if thrown == nil {
			next = g.continuation(sent)
		} else if g.suspended != nil {
			next, thrown = m.catch(g.frame, g.suspended, thrown)
		}
		g.suspended = nil
		if thrown != nil {
			return nil, thrown
		}
		result, at, err := m.run(g.frame, next)
		g.suspended = at
		if at == nil || at.Op == code.Yield {
			return result, err
		}
		sent = object.None
		thrown = g.delegateTo(result)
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
	case thrown != nil && object.Is(thrown, "GeneratorExit"):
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
	if g.frame != nil && g.suspended == nil && !g.running && value != object.None {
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
