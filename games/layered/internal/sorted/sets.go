package sorted

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"hypergame/games/internal/parallel"
	"hypergame/games/job"
)

// partPages is about how many pages one core takes at a time.
const partPages = 16

var batches = sync.Pool{New: func() any { return new(Batch) }}

// Union returns the positions that are in any of some runs. It cuts the keys into ranges, each of
// which one core gathers from all the runs and sorts within its cache.
func Union(ctx context.Context, runs ...*Run) (*Run, error) {
	runs = slices.DeleteFunc(slices.Clone(runs), func(r *Run) bool { return r.Len() == 0 })
	if len(runs) == 1 {
		return runs[0], nil
	}
	var firsts [][]byte
	for _, r := range runs {
		for _, e := range r.index {
			firsts = append(firsts, e.First)
		}
	}
	slices.SortFunc(firsts, bytes.Compare)
	step := partPages + len(runs) // as a range also cuts through a page of each run
	parts := (len(firsts) + step - 1) / step

	return build(ctx, parts, func(part int, w *Writer) error {
		var end []byte
		if part+1 < parts {
			end = firsts[(part+1)*step]
		}
		b := batches.Get().(*Batch)
		defer batches.Put(b)
		b.Reset()
		for _, r := range runs {
			c := r.Cursor()
			for c.Seek(firsts[part*step]); !c.Ended() && (end == nil || bytes.Compare(c.Key, end) < 0); c.Next() {
				b.Add(c.Key, c.Spelling)
			}
			if c.Err() != nil {
				return c.Err()
			}
		}
		b.Sort()
		b.writeDistinct(w)
		return nil
	})
}

// Difference returns the positions of r that are in none of some other runs.
func Difference(ctx context.Context, r *Run, others ...*Run) (*Run, error) {
	parts := (len(r.index) + partPages - 1) / partPages
	return build(ctx, parts, func(part int, w *Writer) error {
		pages := r.index[part*partPages : min((part+1)*partPages, len(r.index))]
		end := pages[len(pages)-1].Start + pages[len(pages)-1].Count
		cursors := make([]*Cursor, len(others))
		for i, other := range others {
			cursors[i] = other.Cursor()
		}
		c := r.Cursor()
		for i := pages[0].Start; i < end && c.MoveTo(i); i++ {
			if !slices.ContainsFunc(cursors, func(other *Cursor) bool { return other.Seek(c.Key) }) {
				w.Add(c.Key, c.Spelling)
			}
		}
		for _, cursor := range append(cursors, c) {
			if cursor.Err() != nil {
				return cursor.Err()
			}
		}
		return nil
	})
}

// build returns the run whose consecutive parts fill writes, on all cores.
func build(ctx context.Context, parts int, fill func(part int, w *Writer) error) (*Run, error) {
	runs := make([]*Run, parts)
	err := parallel.Each(ctx, parts, func(part int) error {
		if err := job.Reserve(ctx, partPages, pageBytes); err != nil {
			return err
		}
		var w Writer
		err := fill(part, &w)
		runs[part] = w.Run()
		return err
	})
	if err != nil {
		return nil, err
	}
	whole := new(Run)
	for _, r := range runs {
		for i, p := range r.pages {
			whole.add(r.index[i], p)
		}
	}
	return whole, nil
}

// A Set is a union of runs that grows. The zero value is empty.
type Set struct {
	runs []*Run
}

// Runs returns the runs whose union s is. The caller must not change the slice.
func (s *Set) Runs() []*Run { return s.runs }

// Add adds the positions of a run. Whenever the latest fanout runs are of about one size, it
// merges them, as a log-structured merge tree does. So a greater fanout means fewer merges of
// each position, and more runs that may repeat it.
func (s *Set) Add(ctx context.Context, r *Run, fanout int) error {
	s.runs = append(s.runs, r)
	for len(s.runs) >= fanout {
		latest := s.runs[len(s.runs)-fanout:]
		size := 0
		for _, r := range latest[1:] {
			size += r.Len()
		}
		if latest[0].Len() > 2*size {
			break
		}
		merged, err := Union(ctx, latest...)
		if err != nil {
			return err
		}
		clear(latest)
		s.runs = append(s.runs[:len(s.runs)-fanout], merged)
	}
	return nil
}

// Run returns all the positions, and leaves s empty.
func (s *Set) Run(ctx context.Context) (*Run, error) {
	runs := s.runs
	s.runs = nil
	return Union(ctx, runs...)
}
