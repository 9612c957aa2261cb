// Package search finds out who wins one game without listing all its positions.
//
// # The algorithm
//
// It is negamax with a null window (Knuth and Moore, An Analysis of Alpha-Beta
// Pruning): a depth-first search that leaves a position at its first good enough move.
// With the best move first, that meets about the square root of the plays.
//
// Outcomes are ordered lose < draw < win. One search asks whether the outcome is at least a
// goal, and yields bounds on it. The first goal is a win, and if that fails, a draw. A move back
// to a position on the current path counts as a draw, since a winner never needs to repeat.
//
// # The parts
//
// A [Searcher] runs the algorithm on its own stack (search.go, path.go). It knows positions
// only as keys, which a tree makes. There are two trees:
//
//   - [Plain] has the positions of one ruleset, taken whole (plain.go, order.go).
//   - [Sums] has sums of parts under some [Rules], and simplifies them after each move
//     (sums.go). It replaces small parts by their values (values.go), and stops where
//     the [Floor] of each part shows who wins. [Rulesets] makes Rules of any rulesets.
//
// What is proved goes into a transposition table of bounded size (table.go), and the costly
// results perhaps into a [Journal] on disk.
//
// # Exactness
//
// The table holds whole keys, so no two positions are confused. It never holds a result that
// depends on a repetition of a position further up the path. Such a result would be wrong on
// another path, which is known as the graph history problem.
package search

import (
	"context"
	"errors"
	"fmt"
	"math"

	"hypergame/games/job"
	"hypergame/games/solve"
)

// bounds are what is known of the outcome for the player to move.
type bounds struct{ lower, upper solve.Outcome }

var unknown = bounds{solve.Lose, solve.Win}

func exactly(o solve.Outcome) bounds { return bounds{o, o} }

// opposite returns the bounds for the player who has just moved.
func (b bounds) opposite() bounds { return bounds{b.upper.Opposite(), b.lower.Opposite()} }

// beforeMove returns what follows for a position from one option with the bounds b.
func (b bounds) beforeMove() bounds { return bounds{b.opposite().lower, solve.Win} }

func (b bounds) intersect(c bounds) bounds {
	return bounds{max(b.lower, c.lower), min(b.upper, c.upper)}
}

// settle reports whether b answers the question if the outcome is at least the goal.
func (b bounds) settle(goal solve.Outcome) bool { return b.lower >= goal || b.upper < goal }

// A tree gives the options of positions, as keys. It keeps a stack of the positions that
// are expanded, and its other methods are about the top one.
type tree interface {
	// expand pushes a position. It returns how many options that has, and how many of the first
	// are worth looking up in the table before any is searched. The note is the one that order
	// made in the position's option, or 0.
	expand(ctx context.Context, key []byte, note int) (options, ahead int, err error)

	// appendOption appends the key of the i-th option, and gives any bounds that need no search.
	appendOption(ctx context.Context, keys []byte, i int) ([]byte, bounds, error)

	// order may reorder the options that are still open, whose keys are in keys, and add to
	// what is known of them.
	order(ctx context.Context, open []option, keys []byte) error

	// pop takes the top position off the stack.
	pop()

	// export appends a key in a form that means the same in every process, if it has one.
	export(ctx context.Context, to, key []byte) (exported []byte, ok bool)

	// restore is the inverse of export.
	restore(ctx context.Context, exported []byte) ([]byte, error)
}

// An option is a position whose key is Searcher.keys[start:end].
type option struct {
	hash       uint64
	start, end int32
	note       int32 // for the tree's own use
	known      bounds
}

// A frame is a position on the path. The search asks whether its outcome is at least a goal.
type frame struct {
	option
	goal solve.Outcome

	next, end int // Searcher.options[next:end] are made, and not yet searched
	made, all int // how many options the tree has been asked for, and how many it has

	best      solve.Outcome // an upper bound on what the options searched so far give
	dependsOn int           // the least depth of a repeated position that those needed, or noDepth
	sameChain int           // 1 + the depth of the frame before it in its chain, or 0

	// As they were when the frame was pushed: the heights of the searcher's stacks of options and of keys, to
	// which leaving it cuts them back, and the number of positions visited.
	options, keys int
	visited       int64
}

// noDepth stands for a position that is not on the path. It is beyond every real depth.
const noDepth = math.MaxInt

// A Searcher searches the positions of one tree, and remembers what it has proved for as
// long as there is room. It is not safe for concurrent use.
type Searcher struct {
	tree    tree
	misere  bool
	table   table
	journal *Journal // may be nil
	layout  string   // under which it writes to that

	root    Position
	path    []frame
	options []option // a stack of the open options of each frame in turn
	keys    []byte   // a stack of their keys
	chains  []int    // by hash, 1 + the depth of the last frame with it, or 0

	// Since Start.
	visited  int64
	unstored int64 // results that depended on the path, and so could not go in the table
	meter    *job.Meter
}

// A Position is where a search starts.
type Position struct {
	key   []byte
	known bounds
}

// ErrDeep says that a line of play goes on for longer, or its positions grow larger, than a
// depth-first search can follow. The game is likely to be infinite.
var ErrDeep = errors.New("a line of play is too long to search depth first")

// Start begins the search of a position, and gives up any other.
func (s *Searcher) Start(p Position) {
	for len(s.path) > 0 {
		s.pop()
	}
	s.root = p
	s.visited, s.unstored = 0, 0
	s.meter = nil
}

// Visited returns the number of positions whose options were needed since Start.
func (s *Searcher) Visited() int64 { return s.visited }

// Struggling reports whether the search since Start has mostly gone down one line or
// round cycles. Listing the positions is then likely to be quicker.
func (s *Searcher) Struggling() bool {
	const shallow = 500
	depth := int64(len(s.path))
	return depth > shallow && depth > s.visited/64 || s.unstored > s.visited/16
}

// Outcome goes on with the search for at most so many positions. It returns
// [solve.Unknown] if those do not settle it. After an error only Start may follow.
func (s *Searcher) Outcome(ctx context.Context, positions int64) (solve.Outcome, error) {
	limit := s.visited + min(positions, math.MaxInt64-s.visited)
	for _, goal := range []solve.Outcome{solve.Win, solve.Draw} {
		err := s.prove(ctx, goal, limit)
		if err != nil || !s.root.known.settle(goal) {
			return solve.Unknown, err
		}
	}
	return s.root.known.lower, nil
}

// prove searches until the root's bounds settle a goal, or limit positions have been visited.
func (s *Searcher) prove(ctx context.Context, goal solve.Outcome, limit int64) (err error) {
	if s.meter == nil {
		s.meter = job.Start(ctx, "searching", "positions")
		s.meter.Detail = s.firstMoves
	}
	defer func() { err = s.meter.Explain(err) }()
	if len(s.path) == 0 {
		s.keys = append(s.keys[:0], s.root.key...)
		root := option{end: int32(len(s.keys)), hash: hash(s.keys), known: s.root.known}
		if err := s.lookUp(ctx, &root); err != nil {
			return err
		}
		s.root.known = root.known
		if root.known.settle(goal) {
			return nil
		}
		if err := s.enter(ctx, root, goal); err != nil {
			return err
		}
	}
	for len(s.path) > 0 && s.visited < limit && !s.root.known.settle(goal) {
		if err := s.step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// firstMoves describes the progress at the root, for the meter.
func (s *Searcher) firstMoves() string {
	if len(s.path) == 0 {
		return ""
	}
	root := &s.path[0]
	left := root.end - root.next + root.all - root.made + min(len(s.path)-1, 1)
	return fmt.Sprintf("%d of %d first moves settled", root.all-left, root.all)
}

// step takes the next option of the last position on the path.
func (s *Searcher) step(ctx context.Context) error {
	f := &s.path[len(s.path)-1]
	var o option
	switch {
	case f.next < f.end:
		o = s.options[f.next]
		f.next++
	case f.made < f.all:
		var err error
		o, err = s.makeOption(ctx, f)
		if err != nil {
			return err
		}
	default: // no option reaches the goal
		return s.leave(ctx, bounds{solve.Lose, f.best}, f.dependsOn)
	}

	// We win if the opponent cannot reach a draw, and we draw if they cannot reach a win.
	goal := solve.Win
	if f.goal == solve.Win {
		goal = solve.Draw
	}
	dependsOn := noDepth
	if !o.known.settle(goal) {
		if err := s.lookUp(ctx, &o); err != nil {
			return err
		}
	}
	if !o.known.settle(goal) {
		dependsOn = s.depthOf(o)
		if dependsOn == noDepth {
			return s.enter(ctx, o, goal)
		}
		o.known = exactly(solve.Draw) // a winner never needs to repeat a position
	}
	if f.reaches(o.known, dependsOn) {
		return s.leave(ctx, o.known.beforeMove(), dependsOn)
	}
	return nil
}

// reaches records the bounds of an option that is settled, and reports whether a move to it
// reaches the goal.
func (f *frame) reaches(option bounds, dependsOn int) bool {
	own := option.opposite()
	f.best = max(f.best, own.upper)
	f.dependsOn = min(f.dependsOn, dependsOn)
	return own.lower >= f.goal
}

// makeOption gets the next option of f from the tree.
func (s *Searcher) makeOption(ctx context.Context, f *frame) (o option, err error) {
	o.start = int32(len(s.keys))
	s.keys, o.known, err = s.tree.appendOption(ctx, s.keys, f.made)
	if len(s.keys) > maxKeys {
		return o, ErrDeep
	}
	o.end = int32(len(s.keys))
	o.hash = hash(s.keys[o.start:])
	f.made++
	return o, err
}

// enter puts a position on the path. Before any of its options is searched it looks the first
// ones up, in case one is known to reach the goal, and has the tree order the rest.
func (s *Searcher) enter(ctx context.Context, o option, goal solve.Outcome) error {
	if err := s.push(ctx, o, goal); err != nil {
		return err
	}
	f := &s.path[len(s.path)-1]
	all, ahead, err := s.tree.expand(ctx, s.keys[o.start:o.end], int(o.note))
	if err != nil {
		return err
	}
	f.all = all
	s.visited++
	if err := s.meter.Work(1, 16+all); err != nil {
		return err
	}
	if all == 0 && s.misere {
		return s.leave(ctx, exactly(solve.Win), noDepth)
	}
	for f.made < ahead {
		o, err := s.makeOption(ctx, f)
		if err != nil {
			return err
		}
		if o.known.opposite().lower >= goal {
			return s.leave(ctx, o.known.beforeMove(), noDepth)
		}
		s.options = append(s.options, o)
	}

	// The look-ups have a loop of their own, so that their cache misses overlap.
	made := s.options[f.options:]
	open := s.options[:f.options]
	for _, o := range made {
		s.table.prefetch(int(o.end-o.start), o.hash)
	}
	for _, o := range made {
		if o.known.opposite().upper >= goal {
			if err := s.lookUp(ctx, &o); err != nil {
				return err
			}
		}
		if !o.known.opposite().settle(goal) {
			open = append(open, o)
		} else if f.reaches(o.known, noDepth) {
			return s.leave(ctx, o.known.beforeMove(), noDepth)
		}
	}
	s.options = open
	f.end = len(open)
	open = open[f.options:]
	if err := s.tree.order(ctx, open, s.keys); err != nil {
		return err
	}
	for _, o := range open {
		if o.known.opposite().lower >= goal {
			return s.leave(ctx, o.known.beforeMove(), noDepth)
		}
	}
	return nil
}

// leave takes the last position off the path with some bounds, and passes them to the one before.
// If that reaches its goal by them, it is left too, and so on.
func (s *Searcher) leave(ctx context.Context, result bounds, dependsOn int) error {
	for {
		depth := len(s.path) - 1
		f := &s.path[depth]
		// A repetition counts as a draw, so it cannot have caused a win or a loss. Any other
		// result may be stored only if each repetition was of this position or a later one.
		if result.lower == solve.Win || result.upper == solve.Lose || dependsOn >= depth {
			dependsOn = noDepth
			result = result.intersect(f.known)
			if err := s.remember(ctx, f, result); err != nil {
				return err
			}
		} else {
			s.unstored++
		}
		s.pop()
		if depth == 0 {
			s.root.known = result
			return nil
		}
		if !s.path[depth-1].reaches(result, dependsOn) {
			return nil
		}
		result = result.beforeMove()
	}
}

// lookUp adds what the table knows to an option.
func (s *Searcher) lookUp(ctx context.Context, o *option) error {
	key := s.keys[o.start:o.end]
	e := s.table.find(key, o.hash)
	o.known = o.known.intersect(e.bounds)
	return s.record(ctx, key, e) // the entry may be from before there was a journal
}

// remember stores a frame's result, with the effort that it took.
func (s *Searcher) remember(ctx context.Context, f *frame, result bounds) error {
	e := entry{result, effortOf(s.visited - f.visited)}
	key := s.keys[f.start:f.option.end]
	s.table.store(ctx, key, f.hash, e)
	return s.record(ctx, key, e)
}

// record writes an entry to the journal, if there is one and the entry took long enough.
func (s *Searcher) record(ctx context.Context, key []byte, e entry) error {
	if s.journal != nil && e.effort >= worthRecording {
		return s.journal.record(ctx, s.tree, s.layout, key, e)
	}
	return nil
}
