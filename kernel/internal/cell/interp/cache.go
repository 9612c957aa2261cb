package interp

import (
	"context"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// Cache returns a function that remembers the results of fn. Results are never
// shared between different bindings of the variables that its calls have read:
// each [Pinned] has a memo of its own, and a rebinding empties a memo.
func (m *Machine) Cache(fn object.Callable) *Cached {
	return &Cached{m: m, Function: fn, MaxSize: -1, home: m.pin}
}

// A Cached is a function with a memo.
type Cached struct {
	Function object.Callable
	Attributes

	// MaxSize, unless it is negative, is how many results it keeps outside rules.
	MaxSize int

	// Intercept, if set, makes each call of Function outside rules, and so sees what
	// is about to be remembered.
	Intercept func(call func() (object.Value, error)) (object.Value, error)

	m    *Machine
	home *Pinned // the pin under which it was made, for which memo serves
	memo memo
}

type memo struct {
	results      *object.Dict               // by cacheKey, with the most recent last
	inputs       map[*Variable]object.Value // with the values that the results assume
	epoch        int                        // the machine's, when those last held
	running      int
	hits, misses int
	watcher      *watch // of the containers in the results, or nil

	// The view that was last given the inputs, and how many they were.
	heir, inherited int
}

func (memo *memo) depend(v *Variable, value object.Value) {
	if _, known := memo.inputs[v]; !known {
		memo.inputs[v] = value
		v.watched = true
	}
}

// Name implements [object.Callable].
func (c *Cached) Name() string { return c.Function.Name() }

// Type implements [object.Value].
func (*Cached) Type() *object.Type { return FunctionType }

func (c *Cached) String() string { return "<cached function " + c.Name() + ">" }

// BindsSelf implements [object.Binder].
func (*Cached) BindsSelf() bool { return true }

// Statistics returns how many calls have found their result, how many have not, and how many results it has.
func (c *Cached) Statistics() (hits, misses, size int) {
	memo := c.current()
	return memo.hits, memo.misses, memo.results.Len()
}

// AttrNames implements [object.Attributer].
func (c *Cached) AttrNames() []string {
	return append(c.Attributes.AttrNames(), "cache_clear", "cache_info")
}

// Attr implements [object.Attributer].
func (c *Cached) Attr(ctx context.Context, name string) (object.Value, error) {
	if own, err := c.Attributes.Attr(ctx, name); own != nil || err != nil {
		return own, err
	}
	switch name {
	case "cache_clear":
		return bind.Method(name, bind.Builtin{Signature: "cache_clear()", Doc: "Forgets all results.", Impl: c.clear}), nil
	case "cache_info":
		return bind.Method(name, bind.Builtin{Signature: "cache_info()", Doc: "Counts the hits, the misses and the results.", Impl: c.info}), nil
	case "__wrapped__":
		return c.Function, nil
	case "__name__", "__qualname__", "__module__", "__doc__":
		return object.From(ctx).OptionalAttr(c.Function, object.Select(name))
	}
	return nil, nil
}

func (c *Cached) info(context.Context) (object.Value, error) {
	describe, err := c.m.Host.Import(&Unit{Hidden: true}, &syntax.Import{From: "functools", Name: "_cache_info"})
	if err != nil {
		return nil, err
	}
	hits, misses, size := c.Statistics()
	return c.m.Thread.Call(describe, object.MakeInt(hits), object.MakeInt(misses), object.MakeInt(c.MaxSize), object.MakeInt(size))
}

func (c *Cached) clear(context.Context) error {
	memo := c.current()
	memo.results = new(object.Dict)
	memo.watcher = nil
	memo.hits = 0
	memo.misses = 0
	return nil
}

// Call implements [object.Callable].
func (c *Cached) Call(t *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	memo := c.current()
	defer c.m.inherit(memo)
	bounded := c.MaxSize >= 0 && c.m.pin == nil
	if len(kwargs) == 0 && !bounded && !isOwnKey(args) {
		if result, found, _ := t.FindItems(memo.results, args); found {
			memo.hits++
			return result, nil
		}
	}
	key, err := cacheKey(t, args, kwargs)
	if err != nil {
		return nil, err
	}
	var result object.Value
	if bounded { // it is put back as the most recent
		result, err = t.Pop(memo.results, key)
	} else {
		result, err = t.Get(memo.results, key)
	}
	switch {
	case err != nil:
		return nil, object.Blame(c.Name(), err)
	case result != nil && bounded:
		memo.hits++
		return result, t.Put(memo.results, key, result)
	case result != nil:
		memo.hits++
		return result, nil
	}
	memo.misses++
	result, err = c.compute(memo, args, kwargs)
	if err == nil {
		err = c.remember(memo, key, result)
	}
	return result, err
}

func (c *Cached) remember(memo *memo, key, result object.Value) error {
	m := c.m
	t := &m.Thread
	if m.pin != nil {
		// A rule must give the same options each time, and an iterator serves only once.
		if object.IsIterator(result) {
			return nil
		}
		if c.home != m.pin {
			m.pin.watchResult(result, c.Name())
		}
		return t.Put(memo.results, key, result)
	}
	memo.watchResult(result)
	err := t.Put(memo.results, key, result)
	if c.MaxSize >= 0 && memo.results.Len() > c.MaxSize && err == nil {
		for oldest := range memo.results.Entries {
			_, err = t.Pop(memo.results, oldest)
			break
		}
	}
	return err
}

// compute calls the function, and notes in the memo what it reads.
func (c *Cached) compute(memo *memo, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	m := c.m
	outer := m.view
	if m.memo != memo { // a recursive call needs no view of its own
		m.view = view{m.newView(), m.pin, memo}
	}
	memo.running++
	defer func() {
		m.view = outer
		memo.running--
		// What the function binds itself, such as a count of its calls, is no news.
		if memo.running == 0 && memo.epoch != m.epoch {
			for v := range memo.inputs {
				memo.inputs[v] = m.Peek(v)
			}
			memo.epoch = m.epoch
		}
	}()
	if c.Intercept != nil && m.pin == nil {
		return c.Intercept(func() (object.Value, error) { return c.Function.Call(&m.Thread, args, kwargs) })
	}
	return c.Function.Call(&m.Thread, args, kwargs)
}

// inherit makes the memo being filled, if any, depend on all that another does.
func (m *Machine) inherit(from *memo) {
	if m.memo == nil || m.memo == from || from.heir == m.id && from.inherited == len(from.inputs) {
		return
	}
	from.heir = m.id
	from.inherited = len(from.inputs)
	for v, value := range from.inputs {
		if v.born < m.id {
			m.memo.depend(v, value)
		}
	}
}

// current returns the memo that is right for the variables as they are seen now.
func (c *Cached) current() *memo {
	m := c.m
	current := &c.memo
	switch m.pin {
	case c.home:
	case nil: // it has left the rule that made it
		c.home = nil
		c.memo = memo{}
	default:
		if m.pin.memos[c] == nil {
			m.pin.memos[c] = new(memo)
		}
		current = m.pin.memos[c]
	}
	if current.running == 0 && current.epoch != m.epoch {
		for v, value := range current.inputs {
			if !object.Identical(value, m.Peek(v)) {
				current.results = nil
			}
		}
		current.epoch = m.epoch
	}
	if current.results == nil {
		*current = memo{results: new(object.Dict), inputs: map[*Variable]object.Value{}, epoch: m.epoch}
	}
	return current
}
