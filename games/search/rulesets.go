package search

import (
	"context"
	"encoding/binary"
	"slices"

	"hypergame/games/graph"
)

// A Source is a ruleset that some parts of a sum have.
type Source struct {
	Rules graph.Ruleset
	Parts graph.Decomposer // nil if each option is to stay whole, as one position
	Ends  bool             // whether every play is known to end

	// Unranked says that the rules know the moves of parts only, and not of whole options,
	// which therefore cannot be ranked by their moves.
	Unranked bool
}

// Rulesets are the [Rules] of sums whose parts have any rulesets. A code is a head and then a
// position. The head is twice the index of the source, plus [unsplit] unless it is a part's.
type Rulesets struct {
	sources []Source
	small   map[string]bool // by code, whether each recent part is small

	// Scratch.
	options graph.Options
	replies graph.Options
	sums    graph.Sums
	ranker  ranker
}

// unsplit marks the code of a start or an option, whose parts have not been found yet.
const unsplit = 1

var _ Rules = (*Rulesets)(nil)

// A part with at most so many options for both players together counts as small.
const fewOptions = 8

// NewRulesets returns the rules of sums of some sources' positions.
func NewRulesets(sources []Source) *Rulesets {
	return &Rulesets{sources: sources, small: map[string]bool{}}
}

// Code returns the code of a position of a source, for a [Summand].
func (r *Rulesets) Code(source int, p graph.Position) []byte {
	head := binary.AppendUvarint(nil, uint64(2*source+unsplit))
	return append(head, graph.AsOption(r.sources[source].Rules, p).Code()...)
}

// decode returns the head of a code, its source and its position.
func (r *Rulesets) decode(code []byte) (head uint64, source *Source, position []byte) {
	head, size := binary.Uvarint(code)
	return head, &r.sources[head/2], code[size:]
}

// Impartial implements [Rules].
func (r *Rulesets) Impartial() bool {
	return !slices.ContainsFunc(r.sources, func(s Source) bool { return !s.Rules.Impartial() })
}

// Ends implements [Rules].
func (r *Rulesets) Ends() bool {
	return !slices.ContainsFunc(r.sources, func(s Source) bool { return !s.Ends })
}

// Portable implements [Rules].
func (r *Rulesets) Portable(part []byte) bool {
	_, source, position := r.decode(part)
	return isPortable(source.Rules, position)
}

// Moves implements [Rules].
func (r *Rulesets) Moves(ctx context.Context, part []byte, player graph.Player, out *List) error {
	head, source, position := r.decode(part)
	from := graph.FromBinary(position)
	if err := moves(ctx, source.Rules, player, []graph.Position{from}, &r.options); err != nil {
		return err
	}
	var ranks []int
	if out.Ranked && !source.Unranked && r.options.Count(0) > 1 {
		r.ranker.rules = source.Rules
		if err := r.ranker.rank(ctx, r.options.Of(0), player, &r.replies); err != nil {
			return err
		}
		ranks = r.ranker.ranks
	}
	// The rules cannot say how one part's moves compare with another's. So the best move in each
	// part gets a rank a little below 0, and a lower one the more options the part has. That puts
	// it before the moves in values that are not hot.
	least := 0
	if ranks != nil {
		least = slices.Min(ranks)
	}
	for k := range r.options.Count(0) {
		rank := -min(r.options.Count(0), 16)
		if ranks != nil {
			rank += 2 * min(ranks[k]-least, 1<<16)
		}
		out.Codes = append(binary.AppendUvarint(out.Codes, head|unsplit), r.options.Code(k)...)
		out.Add(Item{Rank: int32(rank * rankOfAMove / 8)})
	}
	return nil
}

// Split implements [Rules].
func (r *Rulesets) Split(ctx context.Context, code []byte, out *List) error {
	head, source, position := r.decode(code)
	if source.Parts == nil || head&unsplit == 0 {
		return r.addPart(ctx, head&^unsplit, position, Plus, out)
	}
	r.sums.Reset()
	if err := source.Parts.Parts(ctx, []graph.Position{graph.FromBinary(position)}, &r.sums); err != nil {
		return err
	}
	for k := range r.sums.Count(0) {
		sign := Plus
		if r.sums.Negated(k) {
			sign = Minus
		}
		if err := r.addPart(ctx, head&^unsplit, r.sums.Code(k), sign, out); err != nil {
			return err
		}
	}
	return nil
}

// addPart adds a part to out. It asks the rules for its options, to tell whether it is small.
func (r *Rulesets) addPart(ctx context.Context, head uint64, position []byte, sign Sign, out *List) error {
	rules := r.sources[head/2].Rules
	if rules.Impartial() {
		sign = Either
	}
	start := len(out.Codes)
	out.Codes = append(binary.AppendUvarint(out.Codes, head), position...)
	small, known := r.small[string(out.Codes[start:])]
	if !known {
		count := 0
		for _, player := range graph.Players(rules.Impartial()) {
			if err := moves(ctx, rules, player, []graph.Position{graph.FromBinary(position)}, &r.options); err != nil {
				return err
			}
			count += r.options.Count(0)
		}
		const remembered = 1 << 17
		if len(r.small) >= remembered {
			clear(r.small)
		}
		small = count <= fewOptions
		r.small[string(out.Codes[start:])] = small
	}
	out.Add(Item{Sign: sign, Small: small})
	return nil
}
