// Package notation reads games as they are written in Winning Ways and CGSuite.
//
//	3/4  -2  *  *3  ^  ^^  ^3  v*  1/2vv*2   a number, ups and a nimber, joined
//	{0,*|-1}  {3||2|1}                       options; more bars bind more loosely
//	+-1  +-{3|2}  +-{1,1*}                   {x | -x}
//	Tiny(2)  1Miny(1/4)  ^[2]  ^<on>         named infinitesimals
//	on  off  over  under  dud  upon  tis     named loopy games
//	{0|pass}  a{0|{a|*}}                     a move to the same, or a named, position
//	1 & 0                                    a game with this onside and offside
//	*∞{1,2}  *inf{1,2}                       an infinite nim value
//	1 + * - (^ + ^)                          sums
//	{¼, ⇑∗ ‖ ∅ ∣ −1}                         as copied from a typeset page
//
// Braces and sums are kept as written. All that a value prints can be read back.
package notation

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
)

// Parse returns the game that some notation stands for. If it is malformed, the
// error is a [*SyntaxError].
func Parse(ctx context.Context, text string) (g game.Game, err error) {
	defer recoverFailure(&err)
	b := newBuilder(ctx, text)
	t := b.game()
	b.space()
	if b.rest() != "" {
		b.expected("'+', '-' or the end")
	}
	g = b.build(t, scope{})
	b.checkCycles()
	game.Tie(b.forms...)
	return g, nil
}

// Equations returns the partizan graph that equations such as "a = {b|}; b = {|a}"
// define. The named positions come first, in order of first mention.
func Equations(ctx context.Context, text string) (g *graph.Graph, err error) {
	defer recoverFailure(&err)
	b := newBuilder(ctx, text)
	equations := b.equations()
	for _, e := range equations {
		b.declare(e.name, e.at)
	}
	for _, e := range equations {
		node := b.names[e.name]
		b.mention(node)
		if e.term.kind == braces && e.term.name == "" {
			b.define(b.forms[node], e.term, scope{owner: node, owned: true})
		} else {
			b.forms[node].Alias(b.build(e.term, scope{owner: node, owned: true, bare: true}))
		}
	}
	b.checkCycles()
	return game.NewCatalog(false).Explore(ctx, b.mentioned, graph.MaxNodes)
}

// A failure carries an error that is no fault of the syntax through a panic.
type failure struct{ error }

func recoverFailure(err *error) {
	switch p := recover().(type) {
	case nil:
	case *SyntaxError:
		*err = p
	case failure:
		*err = p.error
	default:
		panic(p)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return v
}
