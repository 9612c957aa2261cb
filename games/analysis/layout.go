package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
	"hypergame/games/rules"
	"hypergame/games/search"
	"hypergame/internal/resume"
)

// A layout is one of three ways to hand a game and its followers to a depth-first search: as
// a position of one ruleset, as built-in boards in sets of bits, or as a sum under any rulesets.
type layout struct {
	*search.Searcher
	name   string // for a journal
	misere bool
	ends   bool // whether every play is known to end

	plain *search.Plain // nil for the other two
	sums  *search.Sums

	grids *rules.Grids // nil for the other two

	rulesets *search.Rulesets
	sources  []any         // of rulesets: each an explorer or a graph
	catalog  *game.Catalog // the source after those, for all other games; may be nil

	home *resume.Cache // where it is kept between questions; may be nil
}

// What a search can take.
const (
	maxSummands = 1000
	maxBreadth  = 1000 // options of a summand that is a heap, a value or a compound
)

var errNoLayout = errors.New("the game does not suit a depth-first search")

// A leaf is a summand as a search takes it: a value, or else a game or its negative.
type leaf struct {
	value *conway.Value
	game  game.Game
	sign  search.Sign
}

// leaves returns the summands of g, each as often as it occurs.
func (q *query) leaves(g game.Game, misere bool) (leaves []leaf, err error) {
	summands, err := q.summands(g)
	if err != nil {
		return nil, err
	}
	for _, s := range summands {
		if !s.count.IsInt64() || s.count.Int64() > int64(maxSummands-len(leaves)) {
			return nil, errNoLayout
		}
		l, err := q.leaf(s.game, misere)
		if err != nil {
			return nil, err
		}
		leaves = append(leaves, slices.Repeat([]leaf{l}, int(s.count.Int64()))...)
	}
	return leaves, nil
}

func (q *query) leaf(g game.Game, misere bool) (leaf, error) {
	l := leaf{game: g}
	if negative, ok := g.(game.Negative); ok {
		l = leaf{game: negative.Of, sign: search.Minus}
	}
	_, isHeap := classify(l.game).(heap)
	if sourceOf(l.game) != nil && !isHeap {
		return l, nil
	}
	if _, err := q.narrow(l); err != nil && !isHeap {
		return l, err
	}
	if !misere {
		inner := *q
		inner.limit = graph.Limit{Positions: firstDescent}
		if v, err := inner.short(l.game); err == nil {
			l.value = v
			l.game = game.Canonical{Value: v}
		}
	}
	return q.narrow(l)
}

// narrow refuses a leaf with too many options.
func (q *query) narrow(l leaf) (leaf, error) {
	if options, err := breadth(q.ctx, l.game, graph.Left); options > maxBreadth || err != nil {
		return l, errNoLayout
	}
	return l, nil
}

// sourceOf returns the explorer or the graph that g is a position of, or nil.
func sourceOf(g game.Game) interface{ Memo() *memo.Store } {
	switch g := g.(type) {
	case game.Ruled:
		return g.Rules
	case game.Vertex:
		return g.Graph
	}
	return nil
}

// isEnding reports whether g is a position of built-in rules under which every play ends.
func isEnding(g game.Game) bool {
	if board, ok := rulesAs[rules.BoardGame](g); ok {
		return board.Ends()
	}
	_, ok := rulesAs[graph.NimValuer](g)
	return ok
}

// A layoutKey names a layout among those that are kept with a ruleset, or for grids with the analyzer.
type layoutKey struct {
	name    string
	sources string // their IDs
	misere  bool
}

// layoutFor returns the layout for g, with what it has proved before. With asSum it takes
// nimbers beside g too. The caller must release it.
func (q *query) layoutFor(g game.Game, misere, asSum bool) (*layout, error) {
	leaves, err := q.leaves(g, misere)
	if err != nil {
		return nil, err
	}
	l := &layout{name: "sums", misere: misere, ends: true}
	for _, leaf := range leaves {
		if leaf.value != nil {
			continue
		}
		l.ends = l.ends && isEnding(leaf.game)
		if source := sourceOf(leaf.game); source == nil {
			l.catalog = game.NewCatalog(g.Impartial())
		} else if !slices.Contains(l.sources, any(source)) {
			l.sources = append(l.sources, source)
		}
	}
	key := layoutKey{misere: misere}
	var store *memo.Store
	for _, source := range slices.Backward(l.sources) {
		store = source.(interface{ Memo() *memo.Store }).Memo()
		key.sources += fmt.Sprint(store.ID(), " ")
	}
	r, isRuled := g.(game.Ruled)
	if grids, width := gridsFor(leaves, g.Impartial()); grids != nil {
		l.grids, l.sources, l.name = grids, nil, fmt.Sprint("grids ", width, " ", g.Impartial())
		store, key.sources = &q.layouts, ""
	} else if isRuled && !asSum && leaves[0].value == nil && partsOf(r.Rules, misere) == nil {
		l.name = "plain"
	}
	key.name = l.name
	if store != nil && l.catalog == nil {
		l.home = kept[resume.Cache](q, store, key)
		if before, ok := l.home.Take().(*layout); ok {
			return before, nil
		}
	}
	l.makeSearcher()
	return l, nil
}

// gridsFor returns the rules of grids, if all the leaves are values or fit those.
func gridsFor(leaves []leaf, impartial bool) (_ *rules.Grids, width int) {
	for _, l := range leaves {
		if l.value != nil {
			continue
		}
		r, ok := l.game.(game.Ruled)
		if !ok {
			return nil, 0
		}
		own, ok := rules.GridWidth(r.Rules.Rules(), r.At)
		if !ok {
			return nil, 0
		}
		width = max(width, own)
	}
	if width == 0 {
		return nil, 0
	}
	grids := rules.NewGrids(width, impartial)
	for _, l := range leaves {
		if r, ok := l.game.(game.Ruled); ok {
			if _, fits := grids.Summands(r.Rules.Rules(), r.At); !fits {
				return nil, 0
			}
		}
	}
	return &grids, width
}

// partsOf returns what splits the positions of some rules, or nil if they must stay whole.
func partsOf(e *graph.Explorer, misere bool) graph.Decomposer {
	if misere && hasTrustedParts(game.Ruled{Rules: e}) {
		return nil
	}
	if board, ok := e.Rules().(rules.BoardGame); ok && !board.Ends() {
		return nil
	}
	return graph.DecomposerOf(e)
}

func (l *layout) makeSearcher() {
	switch {
	case l.name == "plain":
		l.plain = search.NewPlain(l.sources[0].(*graph.Explorer).Rules(), l.misere)
		l.Searcher = &l.plain.Searcher
		return
	case l.grids != nil:
		l.sums = search.NewSums(l.grids, l.misere)
	default:
		var sources []search.Source
		for _, source := range l.sources {
			if e, ok := source.(*graph.Explorer); ok { // which would keep every position
				g := game.Ruled{Rules: e}
				sources = append(sources, search.Source{Rules: e.Rules(), Parts: partsOf(e, l.misere), Ends: isEnding(g), Unranked: !hasWholeOptions(g)})
			} else {
				sources = append(sources, search.Source{Rules: source.(*graph.Graph)})
			}
		}
		if l.catalog != nil {
			sources = append(sources, search.Source{Rules: l.catalog})
		}
		l.rulesets = search.NewRulesets(sources)
		l.sums = search.NewSums(l.rulesets, l.misere)
	}
	l.Searcher = &l.sums.Searcher
}

// release keeps l for the next question.
func (l *layout) release(ctx context.Context) {
	l.Start(search.Position{})
	_ = l.Keep(ctx, nil, "") // it cannot fail
	if l.home != nil {
		l.home.Put(l)
	}
}

// start has the searcher begin on g plus a heap of Nim, where g is the layout's game or a follower.
func (l *layout) start(q *query, g game.Game, heap int, toMove graph.Player) error {
	if l.plain != nil {
		l.Start(l.plain.Position(g.Position(), toMove))
		return nil
	}
	summands, err := l.summands(q, g)
	if err != nil {
		return err
	}
	if heap > 0 {
		summands = append(summands, search.Summand{Value: star(heap).Value})
	}
	p, err := l.sums.Position(q.ctx, summands, toMove)
	l.Start(p)
	return err
}

func (l *layout) summands(q *query, g game.Game) (summands []search.Summand, err error) {
	leaves, err := q.leaves(g, l.misere)
	if err != nil {
		return nil, err
	}
	for _, leaf := range leaves {
		own, err := l.summandsOf(leaf)
		if err != nil {
			return nil, err
		}
		for _, s := range own {
			s.Sign = s.Sign.Times(leaf.sign)
			summands = append(summands, s)
		}
	}
	return summands, nil
}

func (l *layout) summandsOf(leaf leaf) ([]search.Summand, error) {
	r, isRuled := leaf.game.(game.Ruled)
	source := slices.Index(l.sources, any(sourceOf(leaf.game)))
	switch {
	case leaf.value != nil:
		return []search.Summand{{Value: leaf.value}}, nil
	case l.grids != nil && isRuled:
		if summands, ok := l.grids.Summands(r.Rules.Rules(), r.At); ok {
			return summands, nil
		}
	case source >= 0:
		return []search.Summand{{Code: l.rulesets.Code(source, leaf.game.Position())}}, nil
	case l.catalog != nil:
		return []search.Summand{{Code: l.rulesets.Code(len(l.sources), l.catalog.Label(leaf.game))}}, nil
	}
	return nil, errNoLayout
}
