package stdlib

import (
	"context"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// A SeedGuard refuses random numbers that do not come from a known seed.
type SeedGuard struct {
	refusal error // or nil if the thread has no guard
	seeded  bool  // whether the module random may draw
	seeds   int   // how often it has been seeded

	// A scope is an item, or a call that a memo will skip.
	scope, scopes int // the one under way, and how many there have been
}

func guardOf(ctx context.Context) *SeedGuard { return object.Local[SeedGuard](object.From(ctx)) }

// RequireSeed makes every generator of the thread, and the module random, fail with
// refusal until it has been given a seed.
func RequireSeed(ctx context.Context, refusal error) *SeedGuard {
	guard := guardOf(ctx)
	guard.refusal = refusal
	members := mustImport(ctx, "random").Globals
	for _, name := range members.Names() {
		member, ok := members.Value(name).(*bind.Function)
		if !ok {
			continue
		}
		members.Define(name, guarded(member, name, func() error {
			if name == "seed" {
				guard.seeded = true
				guard.seeds++
			}
			if !guard.seeded {
				return refusal
			}
			return nil
		}))
	}
	return guard
}

// Forget makes the module random need a new seed.
func (g *SeedGuard) Forget() {
	g.seeded = false
	g.scopes++
	g.scope = g.scopes
}

// Isolate makes a call that a memo will skip next time. So that nothing depends on
// that, the call cannot draw from its caller's seed, nor the caller from the call's.
func (g *SeedGuard) Isolate(call func() (object.Value, error)) (object.Value, error) {
	seeded := g.seeded
	seeds := g.seeds
	scope := g.scope
	g.Forget()
	defer func() {
		g.seeded = seeded && g.seeds == seeds
		g.scope = scope
	}()
	return call()
}

// guarded returns f with a check before each call.
func guarded(f *bind.Function, name string, check func() error) object.Value {
	return bind.Method(f.Name(), bind.Builtin{
		Signature: name + "(*args, **kwargs)",
		Impl: bind.Direct(func(t *object.Thread, args bind.Args) (object.Value, error) {
			if err := check(); err != nil {
				return nil, err
			}
			return f.Call(t, args.Rest(), args.Keywords())
		}),
	})
}

// Attr implements [object.Attributer].
func (g *generator) Attr(ctx context.Context, name string) (object.Value, error) {
	member := g.methods[name]
	if member == nil {
		member, _ = g.Members.Attr(ctx, name) // it cannot fail
		g.methods[name] = member
	}
	if member == nil || g.refusal == nil || name == "seed" {
		return member, nil
	}
	return guarded(member.(*bind.Function), name, func() error { return g.refusal }), nil
}

// reseed is the method seed.
func (g *generator) reseed(ctx context.Context, seed seedValue) error {
	if refusal := guardOf(ctx).refusal; seed.Int == nil && refusal != nil {
		return refusal
	}
	g.seed(seed.Int)
	g.refusal = nil
	return nil
}

// A DrawWatch notices when a call draws random numbers that its arguments do not determine.
// A thread has one: see [object.Local].
type DrawWatch struct {
	call, calls int // the one under way, or 0; and how many there have been
	drew        bool
}

// Draws makes a call, and reports whether it drew from a generator that it had not seeded.
func (w *DrawWatch) Draws(call func()) bool {
	defer func(outer int, drew bool) { w.call, w.drew = outer, drew }(w.call, w.drew)
	w.calls++
	w.call = w.calls
	w.drew = false
	call()
	return w.drew
}

// A Seeding holds a generator of another process to the thread's [DrawWatch] and [SeedGuard].
// The zero value has had no seed.
type Seeding struct{ call, scope int } // in which it was last given one

// Seed notes that the generator has been given a seed.
func (s *Seeding) Seed(ctx context.Context) {
	s.call = object.Local[DrawWatch](object.From(ctx)).call
	s.scope = guardOf(ctx).scope
}

// Draw notes that the generator has drawn, and reports whether the guard allows that.
func (s *Seeding) Draw(ctx context.Context) bool {
	watch := object.Local[DrawWatch](object.From(ctx))
	if s.call != watch.call {
		watch.drew = true
	}
	guard := guardOf(ctx)
	return guard.refusal == nil || s.scope == guard.scope
}
