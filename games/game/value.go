package game

import (
	"context"
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/graph"
)

// A Canonical game is a value played in its canonical form. Numbers and nim
// heaps of any size are such games.
type Canonical struct{ Value *conway.Value }

// Zero is the game with no moves.
var Zero Game = Canonical{conway.Integer(0)}

// Heap returns *n. It panics if n is negative.
func Heap(n *big.Int) Canonical {
	v, err := conway.Atom(nil, nil, n)
	if err != nil {
		panic(err)
	}
	return Canonical{v}
}

// Options implements [Game].
func (g Canonical) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	values, err := g.Value.Options(ctx, player)
	return each(values, func(v *conway.Value) Game { return Canonical{v} }), err
}

// Impartial implements [Game].
func (g Canonical) Impartial() bool {
	_, ok := g.Value.Nimber()
	return ok
}

// Position implements [Game]. It is an integer, or else the notation.
func (g Canonical) Position() graph.Position {
	if x, ok := g.Value.Number(); ok && x.IsInt() {
		return graph.BigInt(x.Num())
	}
	return label(g)
}

// Key implements [Game].
func (g Canonical) Key() string {
	// A value that is freed and made again has a new ID, but a key may outlive it.
	if x, ups, star, ok := g.Value.Atom(); ok {
		return "a" + x.RatString() + " " + ups.Text(62) + " " + star.Text(62)
	}
	return key('c', g.Value.ID(), nil)
}

func (g Canonical) write(p *printer) { p.value(g.Value) }

// A Sided game is the value of a hypergame that is equal to no stopper, such as
// 1 & 0.
type Sided struct {
	sides *conway.Sides
	form  Game // a game with those sides, which gives the options
}

// OfSides returns the simplest game that we know with the given sides: a
// [Canonical] one if they are the same stopper, and a [Sided] one otherwise.
func OfSides(ctx context.Context, s conway.Sides) (Game, error) {
	switch {
	case s.On == nil || s.Off == nil:
		g, start := s.Graph()
		return Sided{&s, Vertex{g, start}}, nil
	case s.On == s.Off:
		return Canonical{s.On}, nil
	case s.On == conway.On() && s.Off == conway.Off():
		return Sided{&s, Dud}, nil
	}
	// A & B = {Bᴸ, Aᴸ | Aᴿ, Bᴿ}, where Right has an escape to dud throughout each Aᴸ, and Left
	// throughout each Bᴿ. Such an option is of use only if endless play goes to the one who took it.
	var options [2][]Game
	for player, sides := range [2][2]*conway.Value{{s.Off, s.On}, {s.On, s.Off}} {
		player := graph.Player(player)
		plain, err := Canonical{sides[0]}.Options(ctx, player)
		if err != nil {
			return nil, err
		}
		risky, err := Canonical{sides[1]}.Options(ctx, player)
		if err != nil {
			return nil, err
		}
		options[player] = append(plain, each(risky, func(g Game) Game { return withEscape{g, player.Opponent()} })...)
	}
	form, err := Braces(ctx, options[graph.Left], options[graph.Right])
	return Sided{&s, form}, err
}

// Sides returns the onside and offside.
func (g Sided) Sides() conway.Sides { return *g.sides }

// Options implements [Game].
func (g Sided) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	return g.form.Options(ctx, player)
}

// Impartial implements [Game].
func (g Sided) Impartial() bool { return g.form.Impartial() }

// Position implements [Game].
func (g Sided) Position() graph.Position { return label(g) }

// Key implements [Game].
func (g Sided) Key() string { return g.form.Key() }

func (g Sided) write(p *printer) { p.value(g.sides) }

// A withEscape is a game in which one player has an extra move, to dud, from every position.
type withEscape struct {
	of Game
	by graph.Player
}

func (g withEscape) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	options, err := g.of.Options(ctx, player)
	options = each(options, func(option Game) Game { return withEscape{option, g.by} })
	if player == g.by {
		options = append(options, Dud)
	}
	return options, err
}

func (g withEscape) Impartial() bool          { return false }
func (g withEscape) Position() graph.Position { return label(g) }
func (g withEscape) Key() string              { return "e" + g.by.String() + g.of.Key() }

// write gives the value. Endless play is the escaping player's if it can be, and
// otherwise the extra moves change nothing.
func (g withEscape) write(p *printer) {
	p.text("(")
	if g.by == graph.Left {
		p.value(conway.On())
		p.text(" & ")
	}
	p.game(g.of)
	if g.by == graph.Right {
		p.text(" & ")
		p.value(conway.Off())
	}
	p.text(")")
}
