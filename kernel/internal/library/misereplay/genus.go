package misereplay

import (
	"context"
	"math/big"
	"strings"

	"hypergame/games/misere"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

// A Genus is the cell value for the genus of a game.
type Genus struct {
	misere.Genus
}

var genusType = object.NewType("genus")

// Type implements [object.Value].
func (*Genus) Type() *object.Type { return genusType }

// CacheKey implements [object.Keyer].
func (g *Genus) CacheKey() string { return g.String() }

// Hash implements [object.Hasher]. A genus equals its text, and so hashes as that.
func (g *Genus) Hash(ctx context.Context) (int64, error) {
	return object.From(ctx).Hash(object.String(g.String()))
}

// TeX implements [object.Texer].
func (g *Genus) TeX() string {
	base, exponents, _ := strings.Cut(g.String(), "^")
	return "$" + base + "^{" + strings.Trim(exponents, "{}") + "}$"
}

// Display implements [object.Displayer].
func (g *Genus) Display(context.Context) (*repl.Bundle, error) {
	return typeset(g.String(), g.TeX()), nil
}

func typeset(text, tex string) *repl.Bundle {
	return &repl.Bundle{Data: map[string]string{"text/plain": text, "text/latex": tex}}
}

// IsTrue implements [object.Truther]. It is an error, since a genus is easily mistaken for an
// outcome.
func (*Genus) IsTrue(context.Context) (bool, error) {
	return false, object.Errorf("TypeError", "a genus is neither true nor false: the game is lost in misère play if .exponents[0] == 0")
}

// Has implements [object.Container].
func (*Genus) Has(context.Context, object.Value) (bool, error) {
	return false, object.Errorf("TypeError", "a genus has no items: look in its .exponents")
}

// Compare implements [object.Comparer].
func (g *Genus) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	var text string
	switch other := other.(type) {
	case *Genus:
		text = other.String()
	case object.String:
		text = string(other)
	case object.Int, *object.BigInt, *core.Game:
		return core.Refuse(g, op, other, "compare its .base or its .exponents")
	default:
		return false, false, nil
	}
	if op != object.Eq {
		return false, true, object.Errorf("TypeError", "genera have no order: sort them with key=str")
	}
	return g.String() == text, true, nil
}

// AttrNames implements [object.Attributer].
func (*Genus) AttrNames() []string { return []string{"base", "exponents"} }

// Attr implements [object.Attributer].
func (g *Genus) Attr(_ context.Context, name string) (object.Value, error) {
	switch name {
	case "base":
		return object.MakeBigInt(g.Normal), nil
	case "exponents":
		return object.Tuple(core.Map(g.Exponents, func(n *big.Int) object.Value { return object.MakeBigInt(n) })), nil
	}
	return nil, nil
}
