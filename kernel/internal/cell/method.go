package cell

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"hypergame/kernel/internal/cell/source"
)

// A method is a method of a native value that we guard, replace or add.
type method struct {
	callable
	s        *Session
	receiver starlark.Value
	name     string
	run      methodFunc
}

type methodFunc func(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error)

func (m *method) Name() string { return m.name }

func (m *method) String() string {
	return fmt.Sprintf("<built-in method %s of %s value>", m.name, m.receiver.Type())
}

func (m *method) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return m.run(m, args, kwargs)
}

// native calls Starlark's own method.
func (m *method) native(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	own, err := m.receiver.(starlark.HasAttrs).Attr(m.name)
	if err != nil {
		return nil, err
	}
	return own.(*starlark.Builtin).CallInternal(m.s.thread, args, kwargs)
}

// overrides holds the methods of one name, for each native type.
type overrides struct{ list, tuple, dict, set, text methodFunc }

func (o overrides) of(x starlark.Value) methodFunc {
	switch x.(type) {
	case *starlark.List:
		return o.list
	case starlark.Tuple:
		return o.tuple
	case *starlark.Dict:
		return o.dict
	case *starlark.Set:
		return o.set
	case starlark.String:
		return o.text
	}
	return nil
}

var methods func() map[string]overrides

func init() {
	methods = sync.OnceValue(func() map[string]overrides {
		native := (*method).native
		return map[string]overrides{
			"append":  {list: grows(appendItem)},
			"extend":  {list: grows(extendList)},
			"insert":  {list: changes(native)},
			"reverse": {list: changes(reverseList)},
			"sort":    {list: changes(sortList)},
			"clear":   {list: changes(native), dict: changes(native), set: changes(native)},
			"pop":     {list: changes(native), dict: changes(keyed), set: changes(native)},
			"remove":  {list: changes(removeItem), set: changes(keyed)},
			"copy":    {list: copyOf, dict: copyOf, set: copyOf},
			"index":   {list: indexOf, tuple: indexOf, text: searchText(true)},
			"count":   {list: countOf, tuple: countOf, text: searchText(false)},

			"get":        {dict: getItem},
			"items":      {dict: listing(4*valueSize + 8)},
			"keys":       {dict: listing(valueSize)},
			"values":     {dict: listing(5 * valueSize)},
			"popitem":    {dict: changes(native)},
			"setdefault": {dict: setDefault},
			"update":     {dict: changes(updateDict), set: grows(updateSet)},

			"add":                  {set: grows(addMember)},
			"discard":              {set: changes(keyed)},
			"difference":           {set: withSets},
			"intersection":         {set: withSets},
			"issubset":             {set: withSets},
			"issuperset":           {set: withSets},
			"symmetric_difference": {set: withSets},
			"union":                {set: withSets},

			"find":       {text: searchText(true)},
			"rfind":      {text: searchText(true)},
			"rindex":     {text: searchText(true)},
			"startswith": {text: searchText(false)},
			"endswith":   {text: searchText(false)},
			"elems":      {text: characters("codepoints")},
			"elem_ords":  {text: characters("codepoint_ords")},
			"format":     {text: formatText},
			"join":       {text: joinText},
			"replace":    {text: replaceText},
			"split":      {text: splitText},
			"rsplit":     {text: splitText},
			"splitlines": {text: splitText},
		}
	})
}

// attribute returns the operation x.name.
func (s *Session) attribute(name string) filter {
	ours := methods()[name]
	return func(x starlark.Value) (starlark.Value, error) {
		if run := ours.of(x); run != nil {
			return &method{s: s, receiver: x, name: name, run: run}, nil
		}
		if x, ok := x.(starlark.HasAttrs); ok {
			if value, err := x.Attr(name); !is[starlark.NoSuchAttrError](err) && (value != nil || err != nil) {
				return value, err
			} else if err != nil {
				return nil, Errorf("AttributeError", "%w%s", err, suggest(name, attributes(x)))
			}
		}
		return nil, Errorf("AttributeError", "%s has no attribute %s%s", x.Type(), name, attributeAdvice(x, name))
	}
}

func attributeAdvice(x starlark.Value, name string) string {
	if advice, ok := source.InsteadOfAttribute[x.Type()+"."+name]; ok {
		return "; " + advice
	}
	if fn, ok := x.(*function); ok {
		return fmt.Sprintf("; %s is a function, so call it first, as in %[1]s(...).%s", fn.name, name)
	}
	names := attributes(x)
	advice := suggest(name, names)
	if advice == "" && 0 < len(names) && len(names) <= 12 {
		advice = "; it has " + strings.Join(names, ", ")
	}
	return advice
}

// attributes lists the attributes of x in order.
func attributes(x starlark.Value) []string {
	var names []string
	if x, ok := x.(starlark.HasAttrs); ok {
		names = append(names, x.AttrNames()...)
	}
	for name, ours := range methods() {
		if ours.of(x) != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// changes marks a method that changes its receiver.
func changes(run methodFunc) methodFunc { return writes(run, false) }

// grows marks a method that only adds to its receiver.
func grows(run methodFunc) methodFunc { return writes(run, true) }

func writes(run methodFunc, onlyAdds bool) methodFunc {
	return func(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		m.s.changing(m.receiver, onlyAdds)
		return run(m, args, kwargs)
	}
}

// takes checks that a method has between least and most arguments, unnamed.
func (m *method) takes(args starlark.Tuple, kwargs []starlark.Tuple, least, most int) error {
	switch {
	case len(kwargs) > 0:
		return Errorf("TypeError", "%s: takes no keyword arguments", m.name)
	case len(args) < least:
		return Errorf("TypeError", "%s: got %d arguments, want at least %d", m.name, len(args), least)
	case len(args) > most:
		return Errorf("TypeError", "%s: got %d arguments, want at most %d", m.name, len(args), most)
	}
	return nil
}

func indexOf(m *method, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var x starlark.Value
	from, to := 0, math.MaxInt
	if err := starlark.UnpackPositionalArgs(m.name, args, kwargs, 1, &x, &from, &to); err != nil {
		return nil, err
	}
	items := m.receiver.(starlark.Indexable)
	i, err := m.s.search(items, x, clamp(from, items.Len()), clamp(to, items.Len()))
	if i < 0 {
		return nil, Errorf("ValueError", "%s: %s is not in the %s", m.name, Brief(x), items.Type())
	}
	return starlark.MakeInt(i), err
}
