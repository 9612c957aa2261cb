package interp

import (
	"context"

	"hypergame/kernel/internal/cell/object"
)

// A Module is a namespace as a value. Its attributes are variables like any other, so pins
// and memos see them.
type Module struct {
	Name    string
	Globals Namespace
	Hidden  bool // whether it is built in, so that no cell may change it
}

// ModuleType is the type of a [Module].
var ModuleType = object.NewType("module")

// Type implements [object.Value].
func (*Module) Type() *object.Type { return ModuleType }

func (module *Module) String() string { return "<module '" + module.Name + "'>" }

// AttrNames implements [object.Attributer].
func (module *Module) AttrNames() []string { return module.Globals.Names() }

// Attr implements [object.Attributer].
func (module *Module) Attr(ctx context.Context, name string) (object.Value, error) {
	v := module.Globals[name]
	switch {
	case v == nil || v.value == nil:
		if supply := *object.Local[Supplier](object.From(ctx)); supply != nil && module.Hidden {
			return supply(ctx, module.Name, name)
		}
		return nil, nil
	case module.Hidden:
		return v.value, nil
	}
	return From(ctx).Load(v), nil
}

// SetAttr implements [object.AttrSetter].
func (module *Module) SetAttr(ctx context.Context, name string, value object.Value) error {
	if module.Hidden {
		return object.Errorf("AttributeError", "the built-in module %s cannot be changed", module.Name)
	}
	if value == nil && module.Globals.Value(name) == nil {
		return object.Errorf("AttributeError", "the module %s has no %s", module.Name, name)
	}
	From(ctx).Store(module.Globals.Variable(name), value)
	return nil
}

// moduleAttr is Attr for an instruction, which remembers a variable of a built-in module.
func (m *Machine) moduleAttr(in *instr, module *Module) (object.Value, error) {
	if in.module == module {
		return in.variable.value, nil
	}
	if module.Hidden && module.Globals.Value(in.selector.Name) != nil {
		in.module = module
		in.variable = module.Globals[in.selector.Name]
	}
	return m.Thread.Attr(module, in.selector)
}
