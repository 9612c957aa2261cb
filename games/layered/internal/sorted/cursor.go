package sorted

import (
	"bytes"
	"sort"

	"hypergame/internal/packed"
)

// A Cursor goes through a run in order. It starts before the first position.
type Cursor struct {
	Index    int    // of the position in hand, in the run
	Key      []byte // valid until the cursor moves
	Spelling []byte

	run    *Run
	page   *page // nil at the start
	number int   // of that page
	next   int   // the offset of the next record
	ended  bool
	err    error
}

// Cursor returns a cursor at the start of r.
func (r *Run) Cursor() *Cursor {
	return &Cursor{run: r, Index: -1, Key: make([]byte, 0, 64), number: -1}
}

// Err returns the error that ended the run early, if any.
func (c *Cursor) Err() error { return c.err }

// AppendCode appends the position in hand, as it was spelt.
func (c *Cursor) AppendCode(code []byte) []byte {
	if len(c.Spelling) == 0 {
		return appendKey(code, c.Key)
	}
	return packed.AppendWithSpelling(code, c.Key, c.Spelling)
}

// Next moves to the next position, and reports whether there is one.
func (c *Cursor) Next() bool {
	if c.page == nil || c.next == len(c.page.data) {
		return c.turnTo(c.number + 1)
	}
	shared, rest, spelling, next := c.page.record(c.next)
	c.Key = appendKey(c.Key[:shared], rest)
	c.Spelling = spelling
	c.next = next
	c.Index++
	return true
}

// turnTo moves to the first position of a page, and reports whether there is such a page.
func (c *Cursor) turnTo(number int) bool {
	if !c.ended && number < len(c.run.index) {
		c.page, c.err = c.run.page(number)
	}
	if c.err != nil || number >= len(c.run.index) {
		c.ended = true
	}
	if c.ended {
		c.page = nil
		return false
	}
	c.number = number
	c.restartAt(0)
	return true
}

// restartAt moves to one of the records of the page that hold their whole key.
func (c *Cursor) restartAt(restart int) {
	c.next = int(c.page.restarts[restart])
	c.Index = c.run.index[c.number].Start + restart*restartEvery - 1
	c.Next()
}

// MoveTo moves to the position with an index, which may be an earlier one, and reports
// whether it could be read.
func (c *Cursor) MoveTo(index int) bool {
	pages := c.run.index
	if c.page == nil || index < pages[c.number].Start || index >= pages[c.number].Start+pages[c.number].Count {
		c.ended = false
		number := sort.Search(len(pages), func(i int) bool { return pages[i].Start+pages[i].Count > index })
		if !c.turnTo(number) {
			return false
		}
	}
	if index < c.Index || index > c.Index+restartEvery {
		c.restartAt((index - pages[c.number].Start) / restartEvery)
	}
	for c.Index < index {
		c.Next()
	}
	return true
}

// Seek moves forward to the first position whose key is at least the given one, and reports
// whether it is equal. Its time grows with the logarithm of the distance.
func (c *Cursor) Seek(key []byte) (found bool) {
	if c.page != nil {
		if order := bytes.Compare(c.Key, key); order >= 0 {
			return order == 0
		}
	}
	if !c.skipPages(key) {
		return false
	}
	c.skipRestarts(key)
	return c.scan(key)
}

// Ended reports whether the cursor has passed the last position.
func (c *Cursor) Ended() bool { return c.ended }

// skipPages moves to the last page that starts at or before a key, or to the first.
func (c *Cursor) skipPages(key []byte) bool {
	later := c.run.index[c.number+1:]
	skip := gallop(len(later), func(i int) bool { return bytes.Compare(later[i].First, key) <= 0 })
	if skip == 0 && c.page != nil {
		return true
	}
	return c.turnTo(c.number + max(skip, 1))
}

// skipRestarts moves to the last restart of the page at or before a key, if that is ahead.
func (c *Cursor) skipRestarts(key []byte) {
	restart := (c.Index - c.run.index[c.number].Start) / restartEvery
	later := c.page.restarts[restart+1:]
	skip := gallop(len(later), func(i int) bool {
		_, whole, _, _ := c.page.record(int(later[i]))
		return bytes.Compare(whole, key) <= 0
	})
	if skip > 0 {
		c.restartAt(restart + skip)
	}
}

// scan is Seek for a key before the next restart. It need not rebuild the keys that it passes:
// one that shares more with its predecessor than the given key does is also less than that.
func (c *Cursor) scan(key []byte) (found bool) {
	matched := commonPrefix(c.Key, key)
	if matched == len(key) || matched < len(c.Key) && c.Key[matched] > key[matched] {
		return matched == len(key)
	}
	for c.next < len(c.page.data) {
		shared, rest, spelling, next := c.page.record(c.next)
		c.next = next
		c.Index++
		if shared > matched {
			continue
		}
		same := commonPrefix(rest, key[shared:])
		matched = shared + same
		if matched == len(key) || same < len(rest) && rest[same] > key[matched] {
			c.Key = appendKey(c.Key[:0], key[:shared])
			c.Key = appendKey(c.Key, rest)
			c.Spelling = spelling
			return matched == len(key)
		}
	}
	c.turnTo(c.number + 1)
	return false
}

// gallop returns how many of 0..n-1 satisfy a condition that holds for some first of them.
// This is exponential search, whose time grows with the logarithm of the result.
func gallop(n int, holds func(i int) bool) int {
	count, step := 0, 1
	for count+step <= n && holds(count+step-1) {
		count += step
		step *= 2
	}
	for step /= 2; step > 0; step /= 2 {
		if count+step <= n && holds(count+step-1) {
			count += step
		}
	}
	return count
}
