package solve

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/internal/retrograde"
	"hypergame/games/job"
)

// A Table is the solution of an impartial game, wherever it is kept: in a graph, a box or a
// folder. It numbers its positions from 0. There may be more than a [graph.Node] can count.
type Table interface {
	Len() int

	// Misere reports whether a player who cannot move wins.
	Misere() bool

	// Census counts the positions. The caller must not change it.
	Census() Census

	// Find returns the number of p, or of its representative, or -1.
	Find(ctx context.Context, p graph.Position) (int, error)

	// PositionAt returns the position with a number.
	PositionAt(i int) (graph.Position, error)

	// DepthAt returns the number of moves to the end under best play, or [NoDepth].
	DepthAt(i int) (int, error)

	// Rules returns the moves between the positions, or nil if those are not known.
	// A move to None that the table does not list is a move to a dead end.
	Rules() graph.Ruleset
}

// NoDepth is the depth of a draw.
const NoDepth = retrograde.Draw

// OutcomeOf returns the outcome of a position with some depth. The player who is to move
// at the end loses, or in misère play wins.
func OutcomeOf(depth int, misere bool) Outcome {
	switch {
	case depth == NoDepth:
		return Draw
	case (depth%2 == 1) == misere:
		return Lose
	}
	return Win
}

// A Census counts the positions of a solution.
type Census struct {
	Win, Lose, Draw int
	ByDepth         []int // of those won or lost
}

// NewCensus returns the census with so many draws, and so many positions of each depth.
func NewCensus(draws int, byDepth []int, misere bool) Census {
	c := Census{Draw: draws, ByDepth: byDepth}
	for depth, count := range byDepth {
		if OutcomeOf(depth, misere) == Win {
			c.Win += count
		} else {
			c.Lose += count
		}
	}
	return c
}

// Of returns the number of positions with an outcome.
func (c Census) Of(o Outcome) int { return [...]int{Lose: c.Lose, Draw: c.Draw, Win: c.Win}[o] }

// Iterates returns the sizes of the iterates of Some•All and of All•Some from
// false, which rise to the won and the lost positions, until both have arrived.
// Each step adds one depth, so they cost no more than a census.
func Iterates(t Table) (win, lose []int) {
	return retrograde.Iterates(t.Census().ByDepth, retrograde.LostParity(t.Misere()))
}

// ErrNoRules is the error for what needs the moves of a table that does not know them.
var ErrNoRules = errors.New("this needs the rules, which the solution was read without: call solve with them")

// BestMove returns the first of the best options of the position with a number: the quickest
// win, else a draw, else the slowest loss. It returns false at a dead end.
func BestMove(ctx context.Context, t Table, i int) (option graph.Position, ok bool, err error) {
	if t.Rules() == nil {
		return option, false, ErrNoRules
	}
	depth, err := t.DepthAt(i)
	if depth == 0 || err != nil {
		return option, false, err
	}
	p, options, depths, err := optionsAt(ctx, t, i)
	if err != nil {
		return option, false, err
	}
	for k, option := range options {
		if depths[k] == max(depth-1, NoDepth) {
			return option, true, nil
		}
	}
	return option, false, fmt.Errorf("the rules now give other options for %.200v than when it was solved", p)
}

// optionsAt returns the position with a number, its options and their depths.
func optionsAt(ctx context.Context, t Table, i int) (p graph.Position, options []graph.Position, depths []int, err error) {
	p, err = t.PositionAt(i)
	if err != nil {
		return p, nil, nil, err
	}
	representative, err := graph.Canonical(ctx, t.Rules(), p)
	if err != nil {
		return p, nil, nil, err
	}
	options, err = graph.OptionsOf(ctx, t.Rules(), graph.Left, representative)
	if err != nil {
		return p, nil, nil, err
	}
	depths = make([]int, len(options))
	for k, option := range options {
		depths[k], err = DepthOf(ctx, t, option)
		if err != nil {
			return p, nil, nil, err
		}
	}
	return p, options, depths, nil
}

// DepthOf returns the depth of a position that the rules of a table lead to.
func DepthOf(ctx context.Context, t Table, p graph.Position) (int, error) {
	i, err := t.Find(ctx, p)
	if err != nil {
		return 0, err
	}
	if i >= 0 {
		return t.DepthAt(i)
	}
	if bare, _, isTurn := graph.SplitTurn(p); bare == (graph.Position{}) && (isTurn || p == bare) {
		return 0, nil
	}
	return 0, &Flaw{fmt.Sprintf("the rules lead to %.200v, which is not in the solution", p)}
}

// A Flaw is the error that says why a table is not the solution of its rules.
type Flaw struct{ Reason string }

func (f *Flaw) Error() string { return f.Reason }

// A Verifier is a table that has a quicker way to do what [Verify] does.
type Verifier interface {
	Verify(ctx context.Context) error
}

// Verify asks the rules about every position of a table again, and returns a [*Flaw] unless
// each depth follows from those of the options. Only the true depths do that.
func Verify(ctx context.Context, t Table) error {
	if t.Rules() == nil {
		return ErrNoRules
	}
	if v, ok := t.(Verifier); ok {
		return v.Verify(ctx)
	}
	meter := job.Start(ctx, "verifying", "positions")
	for i := range t.Len() {
		depth, err := t.DepthAt(i)
		if err != nil {
			return err
		}
		p, _, depths, err := optionsAt(ctx, t, i)
		if err != nil {
			return meter.Explain(err)
		}
		if want := DepthByOptions(depths, t.Misere()); depth != want {
			return WrongDepth(p, depth, want, t.Misere())
		}
		if err := meter.Step(1); err != nil {
			return err
		}
	}
	return nil
}

// DepthByOptions returns the depth of a position whose options have some depths. It states
// the definition, and shares no code with the solvers.
func DepthByOptions(options []int, misere bool) int {
	quickestLoss := -1
	slowestWin := -1
	canDraw := false
	for _, d := range options {
		switch OutcomeOf(d, misere) {
		case Lose:
			if quickestLoss < 0 || d < quickestLoss {
				quickestLoss = d
			}
		case Win:
			slowestWin = max(slowestWin, d)
		default:
			canDraw = true
		}
	}
	switch {
	case quickestLoss >= 0:
		return quickestLoss + 1
	case canDraw:
		return NoDepth
	}
	return slowestWin + 1
}

// WrongDepth returns the flaw that a position has another depth than it should.
func WrongDepth(p graph.Position, depth, want int, misere bool) *Flaw {
	return &Flaw{fmt.Sprintf("%.200v is given as %s, but by its options it is %s", p, describe(depth, misere), describe(want, misere))}
}

func describe(depth int, misere bool) string {
	switch OutcomeOf(depth, misere) {
	case Win:
		return fmt.Sprintf("won in %d", depth)
	case Lose:
		return fmt.Sprintf("lost in %d", depth)
	}
	return "drawn"
}

// Numbering returns the positions of a table, which must be at most [graph.MaxNodes]. As the
// labels of a graph cannot fail, it panics if one of them cannot be read.
func Numbering(t Table) graph.Numbering { return numbering{t} }

type numbering struct{ table Table }

func (n numbering) Len() int { return n.table.Len() }

func (n numbering) At(v graph.Node) graph.Position {
	p, err := n.table.PositionAt(int(v))
	if err != nil {
		panic(err)
	}
	return p
}

func (n numbering) Find(ctx context.Context, p graph.Position) (graph.Node, error) {
	i, err := n.table.Find(ctx, p)
	return graph.Node(i), err
}
