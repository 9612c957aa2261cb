package graph

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/job"
	"hypergame/internal/packed"
)

// TurnPosition returns the pair (p, "L") or (p, "R").
func TurnPosition(p Position, player Player) Position { return Tuple(p, String(player.String())) }

// SplitTurn is the inverse of [TurnPosition].
func SplitTurn(turn Position) (p Position, player Player, ok bool) {
	if items, _ := turn.Items(); len(items) == 2 {
		switch side, _ := items[1].Text(); side {
		case "L":
			return items[0], Left, true
		case "R":
			return items[0], Right, true
		}
	}
	return Position{}, Left, false
}

// TurnNode returns the node of [Graph.Turns] where a player is to move from v.
func TurnNode(v Node, player Player) Node { return 2*v + Node(player) }

// Turns returns the impartial graph of alternating play on g. Its positions
// are all the pairs (p, "L") and (p, "R"), numbered by [TurnNode].
func (g *Graph) Turns(ctx context.Context) (*Graph, error) {
	if g.Len() > MaxNodes/2 {
		return nil, &LimitError{MaxNodes}
	}
	var rows rowWriter
	if err := rows.reserve(ctx, 2*g.Len(), len(g.Relation(Left).To)+len(g.Relation(Right).To)); err != nil {
		return nil, err
	}
	meter := job.Start(ctx, "pairing positions with players", "moves")
	for turn := range Node(2 * g.Len()) {
		player := Player(turn % 2)
		options := g.Relation(player).From(turn / 2)
		for _, w := range options {
			rows.To = append(rows.To, TurnNode(w, player.Opponent()))
		}
		rows.endRow()
		if err := meter.Add(len(options) + 1); err != nil {
			return nil, err
		}
	}
	turns := &Graph{labels: &Labels{n: 2 * g.Len(), turnsOf: g.labels}, moves: []Relation{rows.Relation}}
	if g.canonical != nil {
		turns.canonical = turnSymmetry{g.canonical}
	}
	return turns, nil
}

// Turns returns the impartial ruleset of alternating play under rules, on pairs made by
// [TurnPosition]. It has no [Decomposer], as a turn in a sum is not a sum of turns.
func Turns(rules Ruleset) Ruleset { return turnRules{rules, turnSymmetry{rules}} }

// turnRules is the ruleset that [Turns] returns.
type turnRules struct {
	rules Ruleset
	turnSymmetry
}

func (turnRules) Impartial() bool { return true }

// Moves asks the rules once for each player, and then puts the answers back in order.
func (t turnRules) Moves(ctx context.Context, _ Player, from []Position, out *Options) error {
	if Splits(t.rules) {
		return errors.New("the options of these rules are sums, not positions: take the turns of a game of them")
	}
	var asked [2][]Position
	movers := make([]Player, len(from))
	for i, turn := range from {
		p, player, ok := SplitTurn(turn)
		if !ok {
			return fmt.Errorf(`%v is not a pair of a position and "L" or "R"`, turn)
		}
		asked[player] = append(asked[player], p)
		movers[i] = player
	}
	var answers [2]Options
	for player, positions := range asked {
		if len(positions) == 0 {
			continue
		}
		side := Player(player)
		if t.rules.Impartial() {
			side = Left
		}
		if err := t.rules.Moves(ctx, side, positions, &answers[player]); err != nil {
			return err
		}
	}
	var next [2]int
	for _, player := range movers {
		answer := &answers[player]
		side := String(player.Opponent().String())
		for k, end := span(answer.rows, next[player]); k < end; k++ {
			code := packed.AppendHead(packed.GrowAhead(out.codes), packed.Tuple, 2)
			code = append(code, answer.code(k)...)
			out.end(side.appendTo(code))
		}
		out.Next()
		next[player]++
	}
	return nil
}

// Underlying unwraps explorers and [Turns], and returns the rules that they were made from. It
// also takes the symmetry of a graph of turns.
func Underlying(rules any) any {
	switch r := rules.(type) {
	case turnRules:
		return Underlying(r.rules)
	case turnSymmetry:
		return Underlying(r.of)

	case *Explorer:
		return Underlying(r.rules)
	}
	return rules
}

// turnSymmetry lifts a symmetry of positions, if rules has one, to turns.
type turnSymmetry struct{ of any }

func (t turnSymmetry) Canonical(ctx context.Context, turn Position) (Position, error) {
	p, player, ok := SplitTurn(turn)
	if !ok {
		return turn, nil
	}
	p, err := Canonical(ctx, t.of, p)
	return TurnPosition(p, player), err
}
