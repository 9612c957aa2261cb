package cell

import (
	"encoding/binary"
	"math"
	"reflect"

	"go.starlark.net/starlark"

	"hypergame/games/job"
)

// Cache returns a function that remembers the results of fn. Results are never
// shared between different bindings of the variables that fn reads: each
// [Pinned] has a memo of its own, and outside them a rebinding empties the memo.
func (s *Session) Cache(fn starlark.Callable) starlark.Callable {
	if is[*cached](fn) {
		return fn
	}
	return &cached{s: s, fn: fn, born: s.pins.runningID}
}

type cached struct {
	callable
	s      *Session
	fn     starlark.Callable
	born   int // the pin under which it was made, for which memo serves
	memo   memo
	inputs []input
	key    keyWriter
}

// A memo is keyed by bytes, since Starlark hashes only the low bits of an int.
type memo map[string]remembered

type remembered struct {
	result starlark.Value
	alive  []starlark.Value // arguments whose address may be in the key
}

// An input is a variable with the value that the memo assumes.
type input struct {
	variable *variable
	value    starlark.Value
	writes   int // the variable's count when it was last seen to hold that value
}

func (c *cached) Name() string   { return c.fn.Name() }
func (c *cached) Type() string   { return "function" }
func (c *cached) String() string { return "<cached function " + c.Name() + ">" }

func (c *cached) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	c.key = keyWriter{s: c.s, bytes: c.key.bytes[:0]}
	if err := c.key.items('(', args, 0); err != nil {
		return nil, err
	}
	for _, pair := range kwargs {
		if err := c.key.items('=', pair, 0); err != nil {
			return nil, err
		}
	}
	table, alive := c.current(), c.key.alive
	c.key.alive = nil
	if entry, ok := table[string(c.key.bytes)]; ok {
		return entry.result, nil
	}
	key := string(c.key.bytes)
	result, err := starlark.Call(thread, c.fn, args, kwargs)
	if err == nil {
		table[key] = remembered{result, alive}
	}
	return result, err
}

// current returns the memo that is right for the variables as they are seen now.
func (c *cached) current() memo {
	if p := c.s.pins.running; p != nil && p.id != c.born {
		if p.memos[c] == nil {
			p.memos[c] = memo{}
		}
		return p.memos[c]
	}
	valid := c.memo != nil
	for i := 0; valid && i < len(c.inputs); i++ {
		if in := &c.inputs[i]; in.writes != in.variable.writes {
			valid, in.writes = identical(in.value, in.variable.value), in.variable.writes
		}
	}
	if id := c.s.pins.runningID; !valid || id != c.born {
		c.memo, c.inputs, c.born = memo{}, c.s.inputs(c.fn), id
	}
	return c.memo
}

// inputs lists the variables that fn can reach. It looks for functions only in
// the first items of a container, as it may run again after each rebinding.
func (s *Session) inputs(fn starlark.Value) []input {
	var inputs []input
	seen := map[starlark.Value]bool{}
	for todo := []starlark.Value{fn}; len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if v, ok := next.(*variable); ok {
			if !seen[v] {
				seen[v] = true
				inputs, todo = append(inputs, input{v, v.value, v.writes}), append(todo, v.value)
			}
			continue
		}
		for _, fn := range newSurvey(next, 1000).functions {
			if !seen[fn] {
				seen[fn] = true
				for _, ref := range s.references(fn) {
					todo = append(todo, ref.value)
				}
			}
		}
	}
	return inputs
}

// A keyWriter encodes arguments so that no two that differ, if only in type,
// get the same bytes.
type keyWriter struct {
	s     *Session
	bytes []byte
	alive []starlark.Value
}

func (w *keyWriter) number(tag byte, n int64) {
	w.bytes = binary.AppendVarint(append(w.bytes, tag), n)
}

func (w *keyWriter) text(tag byte, text string) (err error) {
	w.number(tag, int64(len(text)))
	if w.bytes, err = job.Grow(w.s.ctx, w.bytes, len(text)); err == nil {
		w.bytes = append(w.bytes, text...)
	}
	return err
}

func (w *keyWriter) items(tag byte, items starlark.Indexable, depth int) (err error) {
	if depth > MaxDepth {
		return TooDeep()
	}
	w.number(tag, int64(items.Len()))
	if w.bytes, err = job.Grow(w.s.ctx, w.bytes, 2*items.Len()); err != nil {
		return err
	}
	for i := range items.Len() {
		if err := w.value(items.Index(i), depth+1); err != nil {
			return err
		}
	}
	return w.s.poll()
}

func (w *keyWriter) value(v starlark.Value, depth int) error {
	switch x := v.(type) {
	case starlark.Int:
		n, ok := x.Int64()
		if !ok {
			return w.text('I', x.BigInt().Text(32))
		}
		w.number('i', n)
	case starlark.Float:
		w.number('f', int64(math.Float64bits(float64(x))))
	case starlark.String:
		return w.text('s', string(x))
	case starlark.Bytes:
		return w.text('b', string(x))
	case starlark.Bool, starlark.NoneType:
		return w.text('c', x.String())
	case starlark.Tuple:
		return w.items('(', v.(starlark.Indexable), depth)
	case *starlark.List:
		return w.items('[', x, depth)
	case Keyer:
		w.alive = append(w.alive, v)
		return w.text('k', v.Type()+"\x00"+x.CacheKey())
	default:
		if v.Type() == "range" {
			return w.text('r', v.String())
		}
		if isContainer(v) || reflect.TypeOf(v).Kind() != reflect.Pointer {
			return Errorf("TypeError", "a cached function cannot take a %s: pass a tuple", v.Type())
		}
		w.alive = append(w.alive, v)
		w.number('p', int64(address(v)))
	}
	return nil
}
