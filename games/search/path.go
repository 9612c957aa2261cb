package search

import (
	"bytes"
	"context"

	"hypergame/games/job"
	"hypergame/games/solve"
)

// The path is a stack in slices, so a long line of play does not deepen Go's own stack. A hash
// table, whose chains run through the frames, tells in constant time whether a position is on it.

// How far a line is followed.
const (
	maxDepth     = 1 << 20
	maxKeys      = 1 << 30 // bytes, of the options along it
	maxKeyGrowth = 1 << 10 // bytes, beyond four times the root's
)

// push adds a frame for a position to the path, or returns [ErrDeep].
func (s *Searcher) push(ctx context.Context, o option, goal solve.Outcome) error {
	if int(o.end-o.start) > 4*len(s.root.key)+maxKeyGrowth {
		return ErrDeep
	}
	if 4*len(s.path) >= len(s.chains) {
		if err := s.growChains(ctx); err != nil {
			return err
		}
	}
	s.path = append(s.path, frame{
		option:    o,
		goal:      goal,
		next:      len(s.options),
		end:       len(s.options),
		best:      solve.Lose,
		dependsOn: noDepth,
		options:   len(s.options),
		keys:      len(s.keys),
		visited:   s.visited,
	})
	s.link(len(s.path) - 1)
	return nil
}

// pop takes the last frame off the path, with its options and their keys.
func (s *Searcher) pop() {
	f := &s.path[len(s.path)-1]
	*s.chain(f.hash) = f.sameChain
	s.options = s.options[:f.options]
	s.keys = s.keys[:f.keys]
	s.path = s.path[:len(s.path)-1]
	s.tree.pop()
}

// chain returns the head of the chain for a hash.
func (s *Searcher) chain(hash uint64) *int { return &s.chains[hash&uint64(len(s.chains)-1)] }

// link puts the frame at a depth at the head of its chain.
func (s *Searcher) link(depth int) {
	head := s.chain(s.path[depth].hash)
	s.path[depth].sameChain = *head
	*head = depth + 1
}

// growChains makes room for a path twice as long, if all that goes with it fits in the budget.
func (s *Searcher) growChains(ctx context.Context) error {
	const frameSize, optionSize = 256, 128 // bytes, with what a tree keeps for each
	size := len(s.path)*frameSize + len(s.options)*optionSize + 2*len(s.keys)
	if len(s.path) >= maxDepth || job.Reserve(ctx, size, 4) != nil {
		return ErrDeep
	}
	s.chains = make([]int, max(2*len(s.chains), 256))
	for depth := range s.path {
		s.link(depth)
	}
	return nil
}

// depthOf returns where a position is on the path, or noDepth.
func (s *Searcher) depthOf(o option) int {
	for link := *s.chain(o.hash); link > 0; link = s.path[link-1].sameChain {
		f := &s.path[link-1]
		if f.hash == o.hash && bytes.Equal(s.keys[f.start:f.option.end], s.keys[o.start:o.end]) {
			return link - 1
		}
	}
	return noDepth
}
