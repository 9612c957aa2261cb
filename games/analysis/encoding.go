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

// An encoding hands a game and its followers to a depth-first search, in one of three ways:
//
//   - plain: as positions of one ruleset, each taken whole;
//   - grids: as a sum of built-in boards, each a set of bits;
//   - sums: as a sum of parts under any rulesets.
//
// It holds the searcher, whose table is kept for the next question about the same rules.
type encoding struct {
	*search.Searcher
	name   string // of the way, for a journal
	misere bool
	ends   bool // whether every play is known to end

	plain *search.Plain // set for plain
	sums  *search.Sums  // set for grids and sums
	grids *rules.Grids  // set for grids

	rulesets *search.Rulesets // set for sums
	sources  []source         // of the rulesets, in order
	catalog  *game.Catalog    // one more source, for games that have none; may be nil

	home *resume.Cache // where it is kept between questions; may be nil
}

// A source is the explorer or the graph that a game is a position of.
type source interface{ Memo() *memo.Store }

// The limits on a game that a depth-first search can take.
const (
	maxSummands = 1000
	maxOptions  = 1000 // options of a summand that is a heap, a value or a compound
)

var errNoEncoding = errors.New("the game does not suit a depth-first search")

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
			return nil, errNoEncoding
		}
		l, err := q.leaf(s.game, misere)
		if err != nil {
			return nil, err
		}
		leaves = append(leaves, slices.Repeat([]leaf{l}, int(s.count.Int64()))...)
	}
	return leaves, nil
}

// leaf returns one summand as a search takes it. A position of a ruleset or graph stays as it
// is, unless it is a heap. In normal play any other game becomes its value, if that is cheap.
func (q *query) leaf(g game.Game, misere bool) (leaf, error) {
	l := leaf{game: g}
	if negative, ok := g.(game.Negative); ok {
		l = leaf{game: negative.Of, sign: search.Minus}
	}
	if _, isHeap := classify(l.game).(heap); !isHeap { // a large heap may still have a small value
		if sourceOf(l.game) != nil {
			return l, nil
		}
		if err := q.checkOptionCount(l.game); err != nil {
			return l, err
		}
	}
	if !misere {
		inner := *q
		inner.limit = graph.Limit{Positions: firstDepthFirstRound}
		if v, err := inner.short(l.game); err == nil {
			l.value = v
			l.game = game.Canonical{Value: v}
		}
	}
	return l, q.checkOptionCount(l.game)
}

// checkOptionCount refuses a summand with too many options.
func (q *query) checkOptionCount(g game.Game) error {
	options, err := estimateOptions(q.ctx, g, graph.Left)
	if options > maxOptions || err != nil {
		return errNoEncoding
	}
	return nil
}

// sourceOf returns the explorer or the graph that g is a position of, or nil.
func sourceOf(g game.Game) source {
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

// An encodingKey names an encoding in the store of its first source, or for grids in the analyzer's.
type encodingKey struct {
	name    string
	sources string // their IDs
	misere  bool
}

// encodingFor returns the encoding for g, with what its searcher has proved before. With asSum
// it can also take g plus a nimber. The caller must release it.
func (q *query) encodingFor(g game.Game, misere, asSum bool) (*encoding, error) {
	leaves, err := q.leaves(g, misere)
	if err != nil {
		return nil, err
	}
	enc := &encoding{name: "sums", misere: misere, ends: true}
	for _, leaf := range leaves {
		if leaf.value != nil {
			continue
		}
		enc.ends = enc.ends && isEnding(leaf.game)
		source := sourceOf(leaf.game)
		if source == nil {
			enc.catalog = game.NewCatalog(g.Impartial())
		} else if !slices.Contains(enc.sources, source) {
			enc.sources = append(enc.sources, source)
		}
	}

	grids, width := gridsFor(leaves, g.Impartial())
	r, isRuled := g.(game.Ruled)
	if grids != nil {
		enc.name = fmt.Sprint("grids ", width, " ", g.Impartial())
		enc.grids = grids
		enc.sources = nil
	} else if isRuled && !asSum && leaves[0].value == nil && partsOf(r.Rules, misere) == nil {
		enc.name = "plain"
	}

	enc.home = q.homeOf(enc)
	if enc.home != nil {
		if earlier, ok := enc.home.Take().(*encoding); ok {
			return earlier, nil
		}
	}
	enc.makeSearcher()
	return enc, nil
}

// homeOf returns where an encoding like enc is kept between questions, or nil if it is not kept.
func (q *query) homeOf(enc *encoding) *resume.Cache {
	key := encodingKey{name: enc.name, misere: enc.misere}
	switch {
	case enc.catalog != nil: // whose labels depend on the order in which it met the games
		return nil
	case enc.grids != nil:
		return cached[resume.Cache](q, &q.gridSearches, key)
	case len(enc.sources) == 0:
		return nil
	}
	for _, source := range enc.sources {
		key.sources += fmt.Sprint(source.Memo().ID(), " ")
	}
	return cached[resume.Cache](q, enc.sources[0].Memo(), key)
}

// gridsFor returns the rules of boards in sets of bits, and their width, if each leaf is a value
// or fits those. Otherwise it returns nil.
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

// partsOf returns what finds the parts of some rules' options, or nil if they must stay whole.
func partsOf(e *graph.Explorer, misere bool) graph.Decomposer {
	if misere && hasHintedParts(game.Ruled{Rules: e}) {
		return nil
	}
	if board, ok := e.Rules().(rules.BoardGame); ok && !board.Ends() {
		return nil
	}
	return graph.DecomposerOf(e)
}

// makeSearcher gives enc an empty searcher of the kind that it needs.
func (enc *encoding) makeSearcher() {
	switch {
	case enc.name == "plain":
		enc.plain = search.NewPlain(enc.sources[0].(*graph.Explorer).Rules(), enc.misere)
		enc.Searcher = &enc.plain.Searcher
		return
	case enc.grids != nil:
		enc.sums = search.NewSums(enc.grids, enc.misere)
	default:
		enc.rulesets = search.NewRulesets(enc.searchSources())
		enc.sums = search.NewSums(enc.rulesets, enc.misere)
	}
	enc.Searcher = &enc.sums.Searcher
}

// searchSources returns enc's sources and its catalog as package search takes them.
func (enc *encoding) searchSources() (sources []search.Source) {
	for _, source := range enc.sources {
		switch source := source.(type) {
		case *graph.Graph:
			sources = append(sources, search.Source{Rules: source})
		case *graph.Explorer:
			g := game.Ruled{Rules: source}
			sources = append(sources, search.Source{
				Rules:    source.Rules(), // the explorer itself would keep every position
				Parts:    partsOf(source, enc.misere),
				Ends:     isEnding(g),
				Unranked: !hasWholeOptions(g),
			})
		}
	}
	if enc.catalog != nil {
		sources = append(sources, search.Source{Rules: enc.catalog})
	}
	return sources
}

// release keeps enc for the next question.
func (enc *encoding) release(ctx context.Context) {
	enc.Start(search.Position{})
	_ = enc.UseJournal(ctx, nil, "") // without a journal it cannot fail
	if enc.home != nil {
		enc.home.Put(enc)
	}
}

// start has the searcher begin on g plus a heap of Nim, where g is the encoding's game or a follower.
func (enc *encoding) start(q *query, g game.Game, heap int, toMove graph.Player) error {
	if enc.plain != nil {
		enc.Start(enc.plain.Position(g.Position(), toMove))
		return nil
	}
	summands, err := enc.summands(q, g)
	if err != nil {
		return err
	}
	if heap > 0 {
		summands = append(summands, search.Summand{Value: star(heap).Value})
	}
	p, err := enc.sums.Position(q.ctx, summands, toMove)
	enc.Start(p)
	return err
}

// summands returns g as the summands of a [search.Sums] position.
func (enc *encoding) summands(q *query, g game.Game) (summands []search.Summand, err error) {
	leaves, err := q.leaves(g, enc.misere)
	if err != nil {
		return nil, err
	}
	for _, leaf := range leaves {
		own, err := enc.summandsOf(leaf)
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

func (enc *encoding) summandsOf(leaf leaf) ([]search.Summand, error) {
	r, isRuled := leaf.game.(game.Ruled)
	source := slices.Index(enc.sources, sourceOf(leaf.game))
	switch {
	case leaf.value != nil:
		return []search.Summand{{Value: leaf.value}}, nil
	case enc.grids != nil && isRuled:
		if summands, ok := enc.grids.Summands(r.Rules.Rules(), r.At); ok {
			return summands, nil
		}
	case source >= 0:
		return []search.Summand{{Code: enc.rulesets.Code(source, leaf.game.Position())}}, nil
	case enc.catalog != nil:
		return []search.Summand{{Code: enc.rulesets.Code(len(enc.sources), enc.catalog.Label(leaf.game))}}, nil
	}
	return nil, errNoEncoding
}
