package layered

import (
	"context"
	"maps"
	"math/bits"
	"slices"
	"sync"

	"hypergame/games/graph"
	"hypergame/games/internal/retrograde"
	"hypergame/games/job"
)

// A move within a layer joins two of its indices.
type move struct{ from, to graph.Node }

// innerMoves holds the moves within a layer, on disk if they are many. It sorts them by target in
// two passes: into buckets of neighbouring targets as they come, and then each bucket in memory.
type innerMoves struct {
	open    []int32 // for each position, the number of its moves
	shift   int     // a bucket has 1<<shift targets
	scratch *scratch

	mu      sync.Mutex
	buckets []bucket
}

// A bucket is the moves to a range of targets. It is in pieces until it is sorted.
type bucket struct {
	pieces []extent // of pairs: a source and its target

	first   []uint32 // for each target, where its sources start
	sources extent
}

// bucketMoves is the most that a bucket should have, on average.
const bucketMoves = 1 << 22

// newInnerMoves makes room for a layer of some positions, with at most so many moves.
func newInnerMoves(ctx context.Context, folder string, positions, moves int) (*innerMoves, error) {
	if err := job.Reserve(ctx, positions, 4); err != nil {
		return nil, err
	}
	perBucket := min(bucketMoves, job.Budget(ctx)/128)
	shift := bits.Len64(uint64(perBucket * int64(positions) / int64(moves+positions) / 2))
	room := min(job.Budget(ctx)/8, maxScratchInMemory)
	if 2*nodeSize*int64(moves) > 4*room { // most would be on disk anyway
		room = 0
	}
	return &innerMoves{
		open:    make([]int32, positions),
		shift:   shift,
		scratch: &scratch{folder: folder, room: room},
		buckets: make([]bucket, (positions-1)>>shift+1),
	}, nil
}

func (m *innerMoves) close() { m.scratch.close() }

// add adds all the moves of some positions. It is safe for concurrent use.
func (m *innerMoves) add(moves []move) error {
	pairs := make([][]graph.Node, len(m.buckets))
	for _, mv := range moves {
		m.open[mv.from]++
		b := mv.to >> m.shift
		pairs[b] = append(pairs[b], mv.from, mv.to)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for b, piece := range pairs {
		if piece == nil {
			continue
		}
		e, err := m.scratch.put(piece)
		if err != nil {
			return err
		}
		m.buckets[b].pieces = append(m.buckets[b].pieces, e)
	}
	return nil
}

// reverse sorts each bucket by target, by counting.
func (m *innerMoves) reverse(ctx context.Context, meter *job.Meter) error {
	var pairs []graph.Node
	for i := range m.buckets {
		b := &m.buckets[i]
		size := 0
		for _, piece := range b.pieces {
			size += piece.len
		}
		targets := min(1<<m.shift, len(m.open)-i<<m.shift)
		if err := job.Reserve(ctx, max(size-cap(pairs), 0)+size/2+targets, 4); err != nil {
			return err
		}
		pairs = slices.Grow(pairs[:0], size)[:size]
		at := 0
		for _, piece := range b.pieces {
			if err := m.scratch.take(piece, pairs[at:at+piece.len]); err != nil {
				return err
			}
			at += piece.len
		}

		first, sources := sortByTarget(pairs, graph.Node(i<<m.shift), targets)
		e, err := m.scratch.put(sources)
		if err != nil {
			return err
		}
		*b = bucket{first: first, sources: e}
		if err := meter.Step(0); err != nil {
			return err
		}
	}
	return nil
}

// sortByTarget returns the sources of some pairs in order of their targets, which are
// count nodes from the least on, and where those of each target start.
func sortByTarget(pairs []graph.Node, least graph.Node, count int) (first []uint32, sources []graph.Node) {
	first = make([]uint32, count+2)
	for k := 1; k < len(pairs); k += 2 {
		first[pairs[k]-least+2]++
	}
	for w := 2; w < len(first); w++ {
		first[w] += first[w-1]
	}
	sources = make([]graph.Node, len(pairs)/2)
	for k := 1; k < len(pairs); k += 2 {
		next := &first[pairs[k]-least+1]
		sources[*next] = pairs[k-1]
		*next++
	}
	return first[:count+1], sources
}

// settle turns the depths that the positions have by their moves out of the layer into their true ones.
//
// It is retrograde analysis: each position counts down its options that are not yet won, and the decided
// ones tell their parents in order of depth. All of a position's moves out of the layer count as one
// more option. The position is told of that ("released") when the loop comes to the depth that those moves would
// give it, and never if they would draw. The time is linear in the moves, but for sorting each depth.
func (m *innerMoves) settle(ctx context.Context, meter *job.Meter, depths []int32, lost int32) error {
	if err := m.reverse(ctx, meter); err != nil {
		return err
	}
	if err := job.Reserve(ctx, m.countListed(depths), listedBytes); err != nil {
		return err
	}
	decided, released := m.start(depths)
	releases := slices.Sorted(maps.Keys(released))
	var next []graph.Node
	window := window{scratch: m.scratch}
	for depth := int32(1); len(decided) > 0 || len(releases) > 0; depth++ {
		if len(decided) == 0 {
			depth = releases[0]
		}
		// tell lets some positions know of an option of one depth less.
		tell := func(parents []graph.Node) {
			isWin := depth&1 != lost
			for _, v := range parents {
				if m.open[v] == 0 {
					continue
				}
				m.open[v]--
				if isWin || m.open[v] == 0 {
					m.open[v] = 0
					depths[v] = depth
					next = append(next, v)
				}
			}
		}
		if len(releases) > 0 && releases[0] == depth {
			tell(released[depth])
			delete(released, depth)
			releases = releases[1:]
		}
		if err := job.Reserve(ctx, len(decided), listedBytes); err != nil { // for about as many at the next depth
			return err
		}
		slices.Sort(decided) // so that the disk is read in order
		for _, w := range decided {
			parents, err := m.parents(&window, w)
			if err != nil {
				return err
			}
			tell(parents)
			if err := meter.Work(0, 1+len(parents)); err != nil {
				return err
			}
		}
		decided, next = next, decided[:0]
	}
	return nil
}

// listedBytes is what a position takes in a list that grows.
const listedBytes = 6

// countListed returns how many positions start will return.
func (m *innerMoves) countListed(depths []int32) (count int) {
	for v, depth := range depths {
		if depth > 0 || depth == 0 && m.open[v] == 0 {
			count++
		}
	}
	return count
}

// start makes every position a draw but the dead ends, which it returns. It also returns
// the positions that would be decided by their moves out of the layer, by that depth.
func (m *innerMoves) start(depths []int32) (deadEnds []graph.Node, released map[int32][]graph.Node) {
	released = map[int32][]graph.Node{}
	for v, depth := range depths {
		hasOuterMoves := depth != 0
		if hasOuterMoves {
			m.open[v]++
		}
		if m.open[v] == 0 {
			deadEnds = append(deadEnds, graph.Node(v))
			continue
		}
		if depth > 0 {
			released[depth] = append(released[depth], graph.Node(v))
		}
		depths[v] = retrograde.Draw
	}
	return deadEnds, released
}

// parents returns the positions with a move to w, valid until the window moves.
func (m *innerMoves) parents(window *window, w graph.Node) ([]graph.Node, error) {
	b := &m.buckets[w>>m.shift]
	i := w & (1<<m.shift - 1)
	return window.read(b.sources, int(b.first[i]), int(b.first[i+1]))
}
