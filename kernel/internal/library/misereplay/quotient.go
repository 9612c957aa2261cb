package misereplay

import (
	"context"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"hypergame/games/misere"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

// A quotientValue is the cell value for a misère quotient. It is a collection of its elements.
type quotientValue struct {
	*misere.Quotient
	rules string
}

var quotientType = object.NewType("quotient")

// Type implements [object.Value].
func (*quotientValue) Type() *object.Type { return quotientType }

func (q *quotientValue) String() string { return "<" + q.title() + ">" }

func (q *quotientValue) title() string {
	return fmt.Sprintf("misère quotient of %s to heap %d, with %s", q.rules, len(q.Heaps())-1, core.Plural(q.Len(), "element"))
}

// CacheKey implements [object.Keyer].
func (q *quotientValue) CacheKey() string { return fmt.Sprintf("%p", q) }

func (q *quotientValue) element(x int) object.Value { return &elementValue{q, x} }

// Iterate implements [object.Iterable].
func (q *quotientValue) Iterate() object.Iterator {
	return core.NewSequence(q.Len(), q.element).Iterate()
}

// Has implements [object.Container].
func (q *quotientValue) Has(_ context.Context, v object.Value) (bool, error) {
	x, ok := v.(*elementValue)
	if !ok {
		return false, object.Want("an element, such as Q.of(3, 5)", v)
	}
	return x.quotient == q, nil
}

// Compare implements [object.Comparer].
func (q *quotientValue) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(q, op, other, "compare len(Q), Q.relations or str(Q.lost)")
}

// AttrNames implements [object.Attributer].
func (*quotientValue) AttrNames() []string {
	return []string{"generators", "lost", "of", "pretending", "relations"}
}

// Attr implements [object.Attributer].
func (q *quotientValue) Attr(_ context.Context, name string) (object.Value, error) {
	switch name {
	case "generators":
		return object.NewList(core.Map(q.Generators(), q.element)), nil
	case "lost":
		return object.NewList(core.Map(q.lost(), q.element)), nil
	case "pretending":
		return object.NewList(core.Map(q.Heaps(), q.element)), nil
	case "relations":
		return object.NewList(core.Map(q.Relations(), func(r [2]string) object.Value {
			return object.Tuple{object.String(r[0]), object.String(r[1])}
		})), nil
	case "of":
		return core.Method("of(*heaps)", "The element of the sum of these heaps.", q.of), nil
	}
	return nil, nil
}

func (q *quotientValue) lost() (elements []int) {
	for x := range q.Len() {
		if q.Lost(x) {
			elements = append(elements, x)
		}
	}
	return elements
}

func (q *quotientValue) of(_ context.Context, heaps []int) (object.Value, error) {
	product := 0
	elements := q.Heaps()
	for _, heap := range heaps {
		if heap < 0 || heap >= len(elements) {
			return nil, object.Errorf("ValueError", "this quotient is of the heaps from 0 to %d, and says nothing of %d", len(elements)-1, heap)
		}
		product = q.Mul(product, elements[heap])
	}
	return q.element(product), nil
}

// maxListed bounds each list in the display.
const maxListed = 120

// powers matches an exponent in the name of an element.
var powers = regexp.MustCompile(`\^(\d+)`)

// Display shows the presentation, the lost elements and the pretending function.
func (q *quotientValue) Display(context.Context) (*repl.Bundle, error) {
	var pretending []string
	for heap, x := range q.Heaps() {
		pretending = append(pretending, strconv.Itoa(heap)+": "+q.Name(x))
	}
	text := "The " + q.title()
	page := html.EscapeString(text) + "<table>"
	for _, list := range []struct {
		name  string
		items []string
	}{
		{"generators", core.Map(q.Generators(), q.Name)},
		{"relations", core.Map(q.Relations(), func(r [2]string) string { return r[0] + " = " + r[1] })},
		{"lost", core.Map(q.lost(), q.Name)},
		{"heaps", pretending},
	} {
		switch n := len(list.items); {
		case n > maxListed:
			list.items = append(list.items[:maxListed], fmt.Sprintf("… %d more", n-maxListed))
		case n == 0:
			list.items = []string{"none"}
		}
		text += fmt.Sprintf("\n  %-11s %s", list.name, strings.Join(list.items, ", "))
		unbroken := core.Map(list.items, func(item string) string {
			return strings.ReplaceAll(powers.ReplaceAllString(html.EscapeString(item), "<sup>$1</sup>"), " ", "&nbsp;")
		})
		page += `<tr><th style="text-align:left;vertical-align:top">` + list.name + `</th><td style="text-align:left">` +
			strings.Join(unbroken, ",&ensp; ") + "</td></tr>"
	}
	bundle := repl.Text(text)
	bundle.Data["text/html"] = repl.HTML(`<div class="tex2jax_ignore mathjax_ignore">`+page+"</table></div>", text)
	return bundle, nil
}
