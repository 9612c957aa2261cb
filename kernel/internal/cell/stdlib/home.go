package stdlib

import (
	"context"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// homes has the module and the name of each object that a loaded module defines.
type homes map[object.Value][2]string

// noteHomes adds the members of a module that has just run. What it has imported is known already.
func noteHomes(ctx context.Context, module *interp.Module) {
	all := object.Local[homes](object.From(ctx))
	if *all == nil {
		*all = homes{}
	}
	for _, name := range module.Globals.Names() {
		v := module.Globals.Value(name)
		if object.Address(v) == 0 {
			continue
		}
		own, isCallable := v.(object.Callable)
		known, isKnown := (*all)[v]
		if !isKnown || known[0] == module.Name && isCallable && own.Name() == name {
			(*all)[v] = [2]string{module.Name, name}
		}
	}
}

// Home returns the built-in module that defines an object, and its name there. Both are empty
// for any other value.
func Home(ctx context.Context, v object.Value) (module, name string) {
	if object.Address(v) == 0 {
		return "", ""
	}
	home := (*object.Local[homes](object.From(ctx)))[v]
	return home[0], home[1]
}
