package stdlib

import (
	"context"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

var cacheBuiltin = impure("cache(f)",
	"`f`, remembering its results. Games count as the same argument only if they have the same form. "+
		"It forgets when a variable that it has read is bound to another value, but not when a list or dict is changed in place.",
	"@cache\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(80)\n# => 23416728348467685",
	func(ctx context.Context, f object.Callable) (object.Value, error) {
		return interp.From(ctx).Cache(f), nil
	})

func functoolsPrimitives(context.Context) bind.Members {
	return bind.Members{{Signature: "cache", Impl: func(ctx context.Context) object.Value { return interp.From(ctx).Host.Builtin("cache") }}}
}

func cachePrimitives() bind.Members {
	return bind.Members{{Signature: "lru_cache(f, maxsize)", Doc: "`cache(f)`, which keeps only the results that were used last.",
		Impl: func(ctx context.Context, f object.Callable, most shortInt) (object.Value, error) {
			cached := interp.From(ctx).Cache(f)
			cached.MaxSize = max(int(most), 0)
			return cached, nil
		}}}
}
