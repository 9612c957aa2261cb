package graph

import (
	"context"
	"math/bits"
	"runtime"
	"sync"

	"hypergame/games/internal/parallel"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// Reverse returns the converse relation, with each row in increasing order. It
// takes linear time, on all cores.
func (r Relation) Reverse(ctx context.Context) (Relation, error) {
	meter := job.Start(ctx, "reversing", "moves")
	into, err := reverse(ctx, r)
	if err != nil {
		return Relation{}, meter.Explain(err)
	}
	return into, meter.Add(len(r.To))
}

// A reversal is a radix sort of the moves by target. Sorted in one pass, each
// move would miss the cache twice. So it first scatters them into buckets of
// neighbouring targets, and then sorts each bucket within the cache.
//
// Between the passes a move is one word: the low bits of its source above those
// of its target. The high bits follow from where it lies, as each bucket has a
// segment for each block of sources.
type reversal struct {
	moves, into Relation
	shift       uint      // a bucket has 1<<shift targets
	block       int       // sources
	buckets     int       // their number
	cursors     []uint32  // by block and then bucket: in turn the size, start and end of a segment
	scratch     sync.Pool // of *[]Node, for the words of a bucket
}

const (
	maxBucketShift = 15      // which leaves 17 bits for a source
	bucketMoves    = 1 << 17 // on average, at most
)

func reverse(ctx context.Context, r Relation) (Relation, error) {
	n := r.Len()
	m := len(r.To)
	meanMoves := m/(n+1) + 1
	shift := uint(min(bits.Len(uint(bucketMoves/meanMoves/2)), maxBucketShift))
	s := &reversal{moves: r, shift: shift, block: 4 << shift, buckets: n>>shift + 1}
	segments := (n/s.block + 1) * s.buckets
	if err := job.Reserve(ctx, n+m+segments, 4); err != nil {
		return Relation{}, err
	}
	s.cursors = make([]uint32, segments)
	if err := parallel.For(ctx, n, s.block, s.count); err != nil {
		return Relation{}, err
	}
	largest := s.layOut()
	if err := job.Reserve(ctx, n+m+min(m, largest*runtime.GOMAXPROCS(0)), 4); err != nil {
		return Relation{}, err
	}
	s.into = Relation{hugepage.Make[uint32](n + 1), hugepage.Make[Node](m)}
	if err := parallel.For(ctx, n, s.block, s.scatter); err != nil {
		return Relation{}, err
	}
	return s.into, parallel.For(ctx, n, 1<<s.shift, s.sort)
}

// cursorsOf returns the cursors of the block that starts at a source.
func (s *reversal) cursorsOf(source int) []uint32 {
	return s.cursors[source/s.block*s.buckets:][:s.buckets]
}

// count finds the sizes of the segments of a block.
func (s *reversal) count(lo, hi int) {
	sizes := s.cursorsOf(lo)
	shift := s.shift & 31
	for _, w := range s.moves.To[s.moves.First[lo]:s.moves.First[hi]] {
		sizes[uint32(w)>>shift]++
	}
}

// layOut turns sizes into starts, and returns the size of the largest bucket.
func (s *reversal) layOut() (largest int) {
	at := uint32(0)
	for bucket := range s.buckets {
		start := at
		for i := bucket; i < len(s.cursors); i += s.buckets {
			size := s.cursors[i]
			s.cursors[i] = at
			at += size
		}
		largest = max(largest, int(at-start))
	}
	return largest
}

// scatter writes the moves of a block into its segments.
func (s *reversal) scatter(lo, hi int) {
	// A loop for each short row would mispredict its end. Instead we note where
	// the source steps up along a stretch of moves, and run over them as one.
	var steps [1024]uint32
	first := s.moves.First[lo+1 : hi+1]
	source := uint32(0)
	for at, last := s.moves.First[lo], s.moves.First[hi]; at < last; {
		end := at + min(last-at, uint32(len(steps)))
		for ; first[0] < end; first = first[1:] {
			steps[(first[0]-at)%uint32(len(steps))] += 1 << maxBucketShift
		}
		source = scatter(s.into.To, s.cursorsOf(lo), s.moves.To[at:end], steps[:], source, s.shift)
		clear(steps[:end-at])
		at = end
	}
}

const targetMask = 1<<maxBucketShift - 1

// scatter writes a stretch of moves as words, and returns the source of the last. As a function
// of its own, its loop keeps everything in registers.
//
//go:noinline
func scatter(words []Node, cursors []uint32, targets []Node, steps []uint32, source uint32, shift uint) uint32 {
	steps = steps[:len(targets)]
	for i, w := range targets {
		source += steps[i]
		cursor := &cursors[uint32(w)>>(shift&31)]
		words[*cursor] = Node(source | uint32(w)&targetMask)
		*cursor++
	}
	return source
}

// sort turns the bucket of the targets lo..hi-1 into their rows, by counting.
func (s *reversal) sort(lo, hi int) {
	bucket := lo >> s.shift
	ends := s.cursors[len(s.cursors)-s.buckets:]
	start := uint32(0)
	if bucket > 0 {
		start = ends[bucket-1]
	}
	words, _ := s.scratch.Get().(*[]Node)
	if words == nil {
		words = new([]Node)
	}
	defer s.scratch.Put(words)
	*words = append((*words)[:0], s.into.To[start:ends[bucket]]...)

	next := s.into.First[lo+1 : hi+1] // each ends up at the end of its row
	mask := uint32(1)<<s.shift - 1
	for _, word := range *words {
		next[uint32(word)&mask]++
	}
	at := start
	for w, size := range next {
		next[w] = at
		at += size
	}
	at = start
	for source := 0; source < s.moves.Len(); source += s.block {
		end := s.cursorsOf(source)[bucket]
		place(s.into.To, next, (*words)[at-start:end-start], Node(source), mask)
		at = end
	}
}

// place puts the source of each word of a segment into the row of its target. The block starts at source.
//
//go:noinline
func place(rows []Node, next []uint32, words []Node, source Node, mask uint32) {
	for _, word := range words {
		cursor := &next[uint32(word)&mask]
		rows[*cursor] = source + Node(uint32(word)>>maxBucketShift)
		*cursor++
	}
}
