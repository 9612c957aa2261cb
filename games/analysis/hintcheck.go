package analysis

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
)

// A Hinted ruleset has hints from its author, such as a symmetry or parts. They make
// questions quicker and must change no answer, which nothing can prove in general.
type Hinted interface {
	// HintCheck returns the check of the hints, or nil if there are none.
	HintCheck() *HintCheck
}

// A HintCheck looks for a position at which a ruleset answers differently with and
// without its hints. It compares answers and not moves, so it never refuses a hint
// that is true, however that works.
//
// It plays some random games to their end, and compares the positions that are small
// enough to solve without hints. What it costs is bounded by a [job.Allowance].
type HintCheck struct {
	hints        string // their names, for messages
	hinted, bare graph.Ruleset

	allowance job.Allowance  // for Start
	forStarts job.Allowance  // for compareWithOptions
	findings  [aspects]error // the first disagreement about each aspect
	sample    *hintSample
	busy      bool // whether a check is under way, whose own questions are not checked
}

// NewHintCheck returns the check of some rules against the same without hints.
// The rules must give it their starts: see [HintCheck.Start].
func NewHintCheck(hints string, hinted, bare graph.Ruleset) *HintCheck {
	return &HintCheck{hints: hints, hinted: hinted, bare: bare}
}

// The bounds on the check of one start.
const (
	samplePlayouts  = 8
	maxPlayout      = 1000    // moves
	maxCompared     = 400     // positions
	smallGame       = 64      // new positions that one answer may need
	maxSampleMemory = 1 << 14 // positions, after which a sample starts again
)

// A hintSample is what a check has worked out. It shares nothing with the questions.
type hintSample struct {
	hinted, bare *graph.Explorer
	query        *query
	random       *rand.Rand

	compared map[graph.Position]bool           // the positions tried, with whether each was small enough
	started  map[graph.Position]bool           // the starts of playouts
	given    map[graph.Position]graph.Position // for each representative, a recent start that it replaced
	settled  map[graph.Position]bool           // the starts that agree with their options
	left     int                               // how many more positions to compare for this start
}

// currentSample returns the sample, set up for a context. It starts a new one if that has grown large.
func (c *HintCheck) currentSample(ctx context.Context) *hintSample {
	s := c.sample
	if s == nil || len(s.compared)+len(s.started)+len(s.given)+len(s.settled) > maxSampleMemory {
		s = &hintSample{
			hinted:   graph.NewExplorer(c.hinted),
			bare:     graph.NewExplorer(c.bare),
			query:    new(query).withoutCaches(),
			random:   rand.New(rand.NewPCG(0, 0)),
			compared: map[graph.Position]bool{},
			started:  map[graph.Position]bool{},
			given:    map[graph.Position]graph.Position{},
			settled:  map[graph.Position]bool{},
		}
		c.sample = s
	}
	s.query.ctx = ctx
	s.query.limit = graph.Limit{Positions: smallGame}
	return s
}

// Start checks the hints on the small positions that a start leads to. It returns an
// error if they have ever been found to change a value or an outcome in normal play.
// A nil check finds nothing.
func (c *HintCheck) Start(ctx context.Context, start, representative graph.Position) error {
	if c == nil || c.busy {
		return nil
	}
	s := c.currentSample(ctx)
	if !start.Same(representative) {
		s.given[representative.Plain()] = start
	}
	if s.started[start] {
		return c.findings[normalPlay]
	}
	return c.spend(ctx, &c.allowance, func(ctx context.Context) {
		s := c.currentSample(ctx)
		s.started[start] = true
		s.left = maxCompared
		if len(s.options(start)) == 0 {
			// The rules make nothing of it, so it is only a name for its representative.
			delete(s.given, representative.Plain())
			start = representative
		}
		for i := range samplePlayouts {
			from := start
			if i%2 == 1 {
				from = representative
			}
			for _, p := range slices.Backward(c.playout(from)) { // the smallest positions first
				if !c.compareFrom(p) {
					break
				}
			}
		}
	})
}

// spend runs a part of the check if the allowance has room for it. It returns what has ever
// been found against the hints in normal play.
func (c *HintCheck) spend(ctx context.Context, allowance *job.Allowance, check func(context.Context)) error {
	if c.findings[normalPlay] != nil {
		return c.findings[normalPlay]
	}
	c.busy = true
	defer func() { c.busy = false }()
	err := allowance.Spend(ctx, func(ctx context.Context) error {
		check(ctx)
		return nil
	})
	if err != nil {
		return err
	}
	return c.findings[normalPlay]
}

// mayGoOn counts some steps of the check, and reports whether it is to go on.
func (c *HintCheck) mayGoOn(steps int) bool {
	return c.allowance.Step(steps) && c.sample.left > 0 && c.sample.query.ctx.Err() == nil && c.findings[normalPlay] == nil
}

// playout returns the positions of a random game without hints, until it ends or repeats.
func (c *HintCheck) playout(p graph.Position) (line []graph.Position) {
	met := map[graph.Position]bool{}
	const workPerStep = 256
	work := 0 // that has not been counted as steps yet
	for len(line) < maxPlayout && !met[p] && c.mayGoOn(work/workPerStep) {
		met[p] = true
		line = append(line, p)
		options := c.sample.options(p)
		if len(options) == 0 {
			break
		}
		work = work%workPerStep + 32 + len(options)
		p = options[c.sample.random.IntN(len(options))]
	}
	return line
}

// options returns the positions that either player can move to without hints, and the
// parts of those that are sums. A rule need not accept a position that its hints would
// have replaced, so an error counts as no option.
func (s *hintSample) options(p graph.Position) (positions []graph.Position) {
	for _, player := range graph.Players(s.bare.Impartial()) {
		options, _ := game.Ruled{Rules: s.bare, At: p}.Options(s.query.ctx, player)
		for _, option := range options {
			for _, part := range game.Parts(option) {
				if ruled := part.(game.Ruled); ruled.Embedded() == nil {
					positions = append(positions, ruled.At)
				}
			}
		}
	}
	return positions
}

// compareFrom compares the answers at p and at all that it leads to, and reports whether
// p is small enough for that. Of several disagreements it keeps the one nearest the end.
func (c *HintCheck) compareFrom(p graph.Position) (small bool) {
	s := c.sample
	if small, ok := s.compared[p]; ok {
		return small
	}
	if !c.mayGoOn(1) {
		return false
	}
	s.left--
	hinted, err := game.At(s.query.ctx, s.hinted, p)
	if err != nil {
		return false
	}
	var found [aspects]error
	for _, probe := range probes {
		if probe.aspect != normalPlay && hasHintedParts(hinted) { // which only normal play uses
			continue
		}
		want, ok := probe.answer(s.query, game.Ruled{Rules: s.bare, At: p})
		if !ok {
			continue
		}
		small = true
		got, ok := probe.answer(s.query, hinted)
		if ok && got != want && found[probe.aspect] == nil {
			found[probe.aspect] = fmt.Errorf("%s: at %.200v the %s is %v, and without it %v",
				c.blame(p, hinted.At), p, probe.name, got, want)
		}
	}
	s.compared[p] = small
	if small {
		for _, option := range s.options(p) {
			c.compareFrom(option)
		}
	}
	for aspect, err := range found {
		if c.findings[aspect] == nil && s.query.ctx.Err() == nil {
			c.findings[aspect] = err
		}
	}
	return small
}

// blame returns the start of the message about a position with a representative.
func (c *HintCheck) blame(p, representative graph.Position) string {
	if p.Same(representative) {
		return fmt.Sprintf("the hint %s is wrong", c.hints)
	}
	return fmt.Sprintf("the hint %s, which makes %.200v into %.200v, is wrong", c.hints, p, representative)
}
