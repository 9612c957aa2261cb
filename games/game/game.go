// Package game holds games as immutable terms.
//
// A [Game] is a place to start from, and knows its options but nothing of who
// wins. It is a position of a graph ([Vertex]) or of a ruleset ([Ruled]); a value
// ([Canonical], [Sided]); a [Form] given by its options; or a [Negative], [Sum],
// [Multiple], [Compound] or [OrdinalSum] of other games. Sums keep their parts, so that
// questions about them can be answered from the parts. [Explore] turns any game
// into a graph.
//
// A game has two names. Its [Game.Key] identifies its form, and is what caches use. Its
// [Game.Position] is the label that a user sees, which two games may share; a [Catalog]
// tells those apart, and so makes a ruleset of games of any kind.
//
// A ruleset may write its options as sums: see [graph.Splitter]. [Ruled.Option] makes
// each of those a [Sum] of positions, so that a [Ruled] game is always one position.
//
// Terms share their parts, so one can be far larger than the memory it takes.
// [Check] gives the limits on that.
package game

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"slices"

	"hypergame/games/graph"
)

// A Game is a position to start from. The types in this package are all that
// implement it.
type Game interface {
	// Options returns the games that a player can move to, each once.
	Options(ctx context.Context, player graph.Player) ([]Game, error)

	// Impartial reports whether both players have the same moves throughout, as
	// declared for a graph or ruleset, and as written for a form.
	Impartial() bool

	// Position returns the label that [Explore] gives the game, unless another
	// has it too.
	Position() graph.Position

	// Key identifies the game by form, within this process. Games with the same
	// key have the same options; equal games need not have the same key.
	Key() string

	// write prints the game.
	write(*printer)
}

// key returns a key made of a letter for the type of game, the identity of
// some object, and the rest.
func key(letter byte, id uint64, rest []byte) string {
	return string(append(binary.AppendUvarint([]byte{letter}, id), rest...))
}

// digest returns a short key for a game that is made of others: a letter for the type of game,
// and 160 bits of the SHA-256 of some lists of keys.
func digest(letter byte, lists ...[]string) string {
	h := sha256.New()
	var length []byte
	for _, keys := range lists {
		for _, k := range keys {
			length = binary.AppendUvarint(length[:0], uint64(len(k)))
			h.Write(length)
			_, _ = io.WriteString(h, k) // a hash never fails
		}
		h.Write([]byte{0})
	}
	return string(h.Sum([]byte{letter})[:21])
}

func keys(games []Game) []string {
	return each(games, Game.Key)
}

// each returns f of each item.
func each[S, T any](items []S, f func(S) T) []T {
	results := make([]T, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// distinct returns some games without those whose key has come before.
func distinct(ctx context.Context, games []Game) ([]Game, error) {
	kept := make([]Game, 0, len(games))
	seen := map[string]bool{}
	for _, g := range games {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if k := g.Key(); !seen[k] {
			seen[k] = true
			kept = append(kept, g)
		}
	}
	return kept, nil
}

func allImpartial(games []Game) bool {
	return !slices.ContainsFunc(games, func(g Game) bool { return !g.Impartial() })
}
