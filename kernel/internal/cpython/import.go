package cpython

import (
	"context"
	"errors"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// introspective are the standard modules that tell about the interpreter that they run in.
var introspective = strings.Fields("__main__ cProfile dis gc pdb profile traceback tracemalloc weakref")

// Import returns a module of CPython's, or nil if that has no package of the first part of the name.
// It looks in some folders first. With needsCode, a folder without __init__.py does not count.
func Import(ctx context.Context, name string, folders []string, needsCode bool) (object.Value, error) {
	if slices.Contains(introspective, name) {
		return nil, object.Errorf("ImportError", "there is no module %s here: CPython's would tell about its own process, and not about the cells", name)
	}
	t := object.From(ctx)
	c, err := running(t)
	if err != nil {
		return nil, err
	}
	module, err := c.ask(t, "import", object.String(name), tupleOf(folders), object.Bool(needsCode))
	if module == object.None {
		return nil, nil
	}
	return module, err
}

// ImportFrom returns a member or a submodule of a module that [Import] gave.
func ImportFrom(ctx context.Context, module object.Value, name string) (object.Value, error) {
	return askAbout(object.From(ctx), "import_from", module, object.String(name))
}

// ImportAll calls bind for each name that "from module import *" gives.
func ImportAll(ctx context.Context, module object.Value, bind func(name string, value object.Value)) error {
	pairs, err := askAbout(object.From(ctx), "import_all", module)
	if err != nil {
		return err
	}
	for _, item := range pairs.(object.Tuple) {
		pair := item.(object.Tuple)
		bind(text(pair[0]), pair[1])
	}
	return nil
}

// Of our built-in modules, these have nothing that would mean something else in another process.
// The rest, such as enum and typing, work on the interpreter itself.
var (
	portableModules = strings.Fields("ast bisect collections fractions functools heapq io itertools json math operator random statistics string time")
	portableMembers = strings.Fields("importlib.metadata sys.base_prefix sys.executable sys.int_info sys.platform sys.prefix")
)

// Member returns CPython's member or submodule of a standard module whose built-in one lacks it.
// It returns nil if there is none that can stand in.
func Member(ctx context.Context, module, name string) (object.Value, error) {
	isPortable := slices.Contains(portableModules, module) || slices.Contains(portableMembers, module+"."+name)
	if !isPortable || strings.HasPrefix(name, "_") || ctx.Err() != nil {
		return nil, nil //nolint:nilerr // without time to ask, the member counts as missing
	}
	t := object.From(ctx)
	c, err := running(t)
	if errors.Is(err, ErrNoPython) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	found, err := c.ask(t, "member", object.String(module), object.String(name))
	if err != nil || len(found.(object.Tuple)) == 0 {
		return nil, err
	}
	return found.(object.Tuple)[0], nil
}
