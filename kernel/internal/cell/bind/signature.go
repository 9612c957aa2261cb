package bind

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// A plan says how the arguments of a signature reach a Go function.
type plan struct {
	params     []param
	required   int
	unnamed    int  // how many params stand before a /
	positional int  // how many params may be given without a name
	star       int  // the index of *args, or -1
	keywords   bool // whether the last param is **kwargs

	allPositional *plan // the same for arguments that have been bound, and so have a value for each param
}

type param struct {
	name     string
	optional bool
	fallback object.Value // nil for ...

	in        int   // which parameter of the Go function takes it
	field     []int // and which field of that, if it is a struct of options
	unpack    unpacker
	noneIsNil bool // whether the default is None, which the Go type has only as nil
}

var plans sync.Map // by planKey

type planKey struct {
	signature string
	impl      reflect.Type
}

func planFor(b Builtin) (*plan, error) {
	key := planKey{b.Signature, reflect.TypeOf(b.Impl)}
	if p, ok := plans.Load(key); ok {
		return p.(*plan), nil
	}
	p, err := parseSignature(b.Signature)
	if _, direct := b.Impl.(Direct); err == nil && !direct {
		err = p.fit(key.impl)
	}
	if err != nil {
		return nil, object.Errorf("InternalError", "the description of %s is wrong: %w", b.Signature, err)
	}
	plans.Store(key, p)
	return p, nil
}

func parseSignature(signature string) (*plan, error) {
	tokens := syntax.Scan(signature)
	start := 1 + slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Text == "(" })
	if start == 0 || tokens[len(tokens)-1].Text != ")" {
		return nil, errors.New("a function needs parentheses")
	}
	p := &plan{positional: -1, star: -1}
	for i := start; i < len(tokens); i++ {
		if t := tokens[i]; i > start && (t.Depth == 0 || t.Depth == 1 && t.Text == ",") {
			if err := p.add(signature[tokens[start].Offset:t.Offset]); err != nil {
				return nil, err
			}
			start = i + 1
		}
	}
	if p.positional < 0 {
		p.positional = len(p.params)
	}
	p.allPositional = &plan{params: p.params, positional: len(p.params)}
	return p, nil
}

// add adds a parameter as the signature spells it.
func (p *plan) add(text string) error {
	name, fallback, optional := strings.Cut(strings.TrimSpace(text), "=")
	if name == "/" {
		p.unnamed = len(p.params)
		return nil
	}
	next := param{name: strings.Trim(name, "* "), optional: optional}
	if strings.HasPrefix(name, "*") {
		if p.positional < 0 {
			p.positional = len(p.params)
		}
		next.optional = true
		switch {
		case name == "*":
			return nil
		case strings.HasPrefix(name, "**"):
			p.keywords = true
		default:
			p.star = len(p.params)
		}
	}
	if optional && fallback != "..." {
		var err error
		next.fallback, err = syntax.Literal(fallback)
		if err != nil {
			return err
		}
	}
	p.params = append(p.params, next)
	if !next.optional {
		p.required = len(p.params)
	}
	return nil
}

// fit finds each parameter's place in a Go function.
func (p *plan) fit(impl reflect.Type) error {
	if impl == nil || impl.Kind() != reflect.Func || impl.NumIn() == 0 || impl.In(0) != reflect.TypeFor[context.Context]() {
		return errors.New("want an Impl that is a function of a context")
	}
	results := impl.NumOut()
	if results < 1 || results > 2 || impl.Out(results-1) != reflect.TypeFor[error]() || results == 2 && !isResult(impl.Out(0)) {
		return errors.New("want an Impl that returns an error, after at most one result that a cell can hold")
	}
	last := impl.NumIn() - 1
	hasOptions := impl.In(last).Kind() == reflect.Struct && unpackerFor(impl.In(last)) == nil
	if hasOptions && len(p.params) < last-1 || !hasOptions && len(p.params) != last {
		return fmt.Errorf("its Impl takes %d arguments, the signature %d", last, len(p.params))
	}
	for i := range p.params {
		param := &p.params[i]
		param.in = min(i+1, last)
		t := impl.In(param.in)
		if hasOptions && param.in == last {
			field, ok := t.FieldByNameFunc(func(name string) bool {
				return 'A' <= name[0] && name[0] <= 'Z' && strings.EqualFold(name, strings.ReplaceAll(param.name, "_", ""))
			})
			if !ok {
				return fmt.Errorf("%s has no exported field for %s", t, param.name)
			}
			param.field = field.Index
			t = field.Type
		}
		if p.keywords && i == len(p.params)-1 {
			if t != reflect.TypeFor[[]object.Keyword]() {
				return errors.New("**kwargs needs a []object.Keyword")
			}
			continue
		}
		param.unpack = unpackerFor(t)
		if param.unpack == nil {
			return fmt.Errorf("%s cannot be unpacked into a %s", param.name, t)
		}
		canBeNil := t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface
		param.noneIsNil = param.fallback == object.None && canBeNil && !reflect.TypeOf(object.None).AssignableTo(t)
	}
	return nil
}

// bind fills values, which are nil, for each parameter but *args, and returns the keywords that match none.
func (p *plan) bind(values, positional []object.Value, kwargs []object.Keyword) (extra []object.Keyword, err error) {
	copy(values, positional)
	for _, k := range kwargs {
		switch i := p.indexOf(k.Name); {
		case i >= 0 && values[i] != nil:
			return nil, object.Errorf("TypeError", "got two values for %s", k.Name)
		case i >= 0:
			values[i] = k.Value
		case p.keywords:
			extra = append(extra, k)
		default:
			return nil, object.Errorf("TypeError", "unexpected keyword argument %s%s", k.Name, object.Suggest(k.Name, p.names()))
		}
	}
	for i := range p.params {
		if values[i] != nil {
			continue
		}
		if !p.params[i].optional {
			return nil, object.Errorf("TypeError", "missing argument %s", p.params[i].name)
		}
		values[i] = p.params[i].fallback
	}
	return extra, nil
}

// indexOf returns the index of the parameter that a keyword gives, or -1.
func (p *plan) indexOf(keyword string) int {
	for i := range p.params {
		if p.params[i].name == keyword && p.isNamed(i) {
			return i
		}
	}
	return -1
}

func (p *plan) isNamed(i int) bool {
	return i >= p.unnamed && i != p.star && (!p.keywords || i < len(p.params)-1)
}

// names lists the keywords.
func (p *plan) names() []string {
	var names []string
	for i, param := range p.params {
		if p.isNamed(i) {
			names = append(names, param.name)
		}
	}
	return names
}

func (p *plan) call(t *object.Thread, impl reflect.Value, values []object.Value, extra []object.Keyword) (object.Value, error) {
	in := make([]reflect.Value, impl.Type().NumIn())
	ctx := t.Context()
	in[0] = reflect.ValueOf(&ctx).Elem()
	for i := 1; i < len(in); i++ {
		in[i] = reflect.New(impl.Type().In(i)).Elem()
	}
	for i, param := range p.params {
		into := in[param.in]
		if param.field != nil {
			into = into.FieldByIndex(param.field)
		}
		if param.unpack == nil {
			into.Set(reflect.ValueOf(extra))
		} else if values[i] != nil && (values[i] != object.None || !param.noneIsNil) {
			if err := param.unpack(ctx, values[i], into); err != nil {
				return nil, fmt.Errorf("%s: %w", param.name, err)
			}
		}
	}
	call := impl.Call
	if impl.Type().IsVariadic() {
		call = impl.CallSlice
	}
	out := call(in)
	if err, failed := out[len(out)-1].Interface().(error); failed {
		return nil, err
	}
	if len(out) == 1 {
		return object.None, nil
	}
	return pack(t, out[0])
}
