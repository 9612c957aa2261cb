package layered

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"hypergame/games/graph"
	"hypergame/games/internal/pace"
	"hypergame/games/job"
	"hypergame/games/layered/internal/sorted"
)

// A reader gives the positions of a run in batches.
type reader struct {
	cursor    *sorted.Cursor
	codes     []byte
	ends      []int
	positions []graph.Position
}

func newReader(r *sorted.Run) *reader { return &reader{cursor: r.Cursor()} }

// next returns up to n more positions. The slice is valid until the next call.
func (r *reader) next(n int) ([]graph.Position, error) {
	const maxBytes = 1 << 22
	r.codes, r.ends = r.codes[:0], r.ends[:0]
	for len(r.ends) < n && len(r.codes) < maxBytes && r.cursor.Next() {
		r.codes = r.cursor.AppendCode(r.codes)
		r.ends = append(r.ends, len(r.codes))
	}
	codes := string(r.codes) // a copy, as the rules may keep a position
	r.positions = r.positions[:0]
	start := 0
	for _, end := range r.ends {
		r.positions = append(r.positions, graph.FromBinary(codes[start:end]))
		start = end
	}
	return r.positions, r.cursor.Err()
}

// code returns the bytes of the i-th position of the last batch.
func (r *reader) code(i int) []byte {
	start := 0
	if i > 0 {
		start = r.ends[i-1]
	}
	return r.codes[start:r.ends[i]]
}

// A chunk is the options of some consecutive positions of a run.
type chunk struct {
	first   int // the index of the first position
	options graph.Options
	sorted  sorted.Batch // the same options, numbered as there

	// Scratch for solving.
	depths []int32 // of the options
	places []graph.Node
	moves  []move
}

// count returns the number of options.
func (c *chunk) count() int { return c.options.First(c.options.Len()) }

func (c *chunk) sort() {
	c.sorted.Reset()
	for k := range c.count() {
		c.sorted.AddCode(c.options.Code(k))
	}
	c.sorted.Sort()
}

// A larger chunk finds more repeats, and has its look-ups closer together.
const (
	maxChunkBytes = 80 << 20
	optionBytes   = 56 // that an option takes in a chunk, beside two copies of its code
)

// An expander finds the options of runs. It keeps its memory from one to the next.
type expander struct {
	rules  graph.Ruleset // impartial
	meter  *job.Meter
	chunks []*chunk
}

// expand asks the rules about each position of a run, on this goroutine. Meanwhile other cores
// sort the answers in chunks, and call work for each.
func (e *expander) expand(ctx context.Context, run *sorted.Run, work func(*chunk) error) error {
	inFlight := runtime.GOMAXPROCS(0) + 1
	share := job.Budget(ctx) / 6
	inFlight = min(inFlight, int(max(share/maxChunkBytes, 2)))
	chunkBytes := int(min(share/int64(inFlight), maxChunkBytes))
	for len(e.chunks) < inFlight {
		e.chunks = append(e.chunks, new(chunk))
	}
	free := make(chan *chunk, inFlight)
	for _, c := range e.chunks[:inFlight] {
		free <- c
	}

	workers, failed := errgroup.WithContext(context.Background())
	a := asker{expander: e, reader: newReader(run), size: 1}
	var err error
	for done := 0; done < run.Len() && err == nil && failed.Err() == nil; {
		c := <-free
		c.first = done
		err = a.fill(ctx, c, chunkBytes)
		done += c.options.Len()
		process := func() error {
			defer func() { free <- c }()
			c.sort()
			return work(c)
		}
		switch {
		case err != nil:
		case done == run.Len(): // which spares a small run the goroutine
			err = process()
		default:
			workers.Go(process)
		}
	}
	failure := workers.Wait()
	if err == nil {
		err = failure
	}
	return err
}

// An asker puts the positions of a run to the rules.
type asker struct {
	*expander
	reader *reader
	size   int // of the next batch
}

// fill has a chunk hold the options of the next positions, until it takes about some bytes.
func (a *asker) fill(ctx context.Context, c *chunk, bytes int) error {
	c.options.Reset()
	for optionBytes*(c.count()+c.options.Len())+2*c.options.Size() < bytes {
		positions, err := a.reader.next(a.size)
		if len(positions) == 0 || err != nil {
			return err
		}
		began := time.Now()
		answered := c.options.Len()
		count := c.count()
		if err := a.rules.Moves(ctx, graph.Left, positions, &c.options); err != nil {
			return err
		}
		if got := c.options.Len() - answered; got != len(positions) {
			return fmt.Errorf("the rules gave %d answers for %d positions", got, len(positions))
		}
		a.size = pace.Next(a.size, c.count()-count, time.Since(began))
		if err := a.meter.Step(len(positions)); err != nil {
			return err
		}
	}
	return job.Reserve(ctx, c.count(), optionBytes)
}
