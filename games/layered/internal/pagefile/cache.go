package pagefile

import "sync"

// A Cache keeps decoded pages until it is full. Later ones are then decoded each time, which
// suits work that goes through the same pages in the same order again and again: to drop the
// oldest would be to drop each page just before its turn.
//
// It is safe for concurrent use. A nil cache keeps nothing.
type Cache struct {
	mu          sync.Mutex
	pages       map[pageID]any
	size, limit int64
}

type pageID struct {
	file *File
	page int
}

// Reset empties the cache, and has it keep up to limit bytes from now on.
func (c *Cache) Reset(limit int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pages = map[pageID]any{}
	c.size = 0
	c.limit = limit
}

// Size returns the bytes that the cache holds.
func (c *Cache) Size() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.size
}

func (c *Cache) get(id pageID) any {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pages[id]
}

func (c *Cache) put(id pageID, page any, size int64) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.size+size <= c.limit && c.pages[id] == nil {
		c.pages[id] = page
		c.size += size
	}
}

// A Decoder gives the form in memory of a page with count items, and its size in bytes.
// It returns false if the page is malformed.
type Decoder[T any] func(data []byte, count int) (page T, size int, ok bool)

// Load returns a page of a file, decoded.
func Load[T any](c *Cache, f *File, page int, decode Decoder[T]) (decoded T, err error) {
	id := pageID{f, page}
	if kept, ok := c.get(id).(T); ok {
		return kept, nil
	}
	data, err := f.Read(page)
	if err != nil {
		return decoded, err
	}
	decoded, size, ok := decode(data, f.Pages[page].Count)
	if !ok {
		return decoded, f.Damaged()
	}
	c.put(id, decoded, int64(size))
	return decoded, nil
}
