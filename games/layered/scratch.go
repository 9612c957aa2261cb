package layered

import (
	"os"
	"slices"
	"unsafe"

	"hypergame/games/graph"
	"hypergame/games/layered/internal/pagefile"
)

// maxScratchInMemory is the bytes of moves past which it is as quick to leave them to the system's cache of files.
const maxScratchInMemory = 256 << 20

// A scratch keeps lists of nodes for the length of a task: in memory while there is room,
// and then in a temporary file.
type scratch struct {
	folder string
	room   int64    // bytes
	file   *os.File // nil until it is needed
	size   int64    // of the file, in nodes
}

// An extent is a list in a scratch.
type extent struct {
	nodes  []graph.Node // if it is in memory
	offset int64        // or else where it starts in the file, in nodes
	len    int
}

const nodeSize = int64(unsafe.Sizeof(graph.Node(0)))

func bytesOf(nodes []graph.Node) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(nodes))), int64(len(nodes))*nodeSize)
}

// put stores a list, which the caller must not change afterwards.
func (s *scratch) put(nodes []graph.Node) (e extent, err error) {
	if size := int64(cap(nodes)) * nodeSize; size <= s.room {
		s.room -= size
		return extent{nodes: nodes, len: len(nodes)}, nil
	}
	if s.file == nil {
		s.file, err = os.CreateTemp(s.folder, "moves-*"+pagefile.Draft)
		if err != nil {
			return e, err
		}
		_ = os.Remove(s.file.Name()) // where the system allows this, a kill leaves nothing behind
	}
	e = extent{offset: s.size, len: len(nodes)}
	s.size += int64(len(nodes))
	_, err = s.file.Write(bytesOf(nodes))
	return e, err
}

// take copies a list that is no longer needed.
func (s *scratch) take(e extent, to []graph.Node) error {
	if e.nodes != nil {
		s.room += int64(cap(e.nodes)) * nodeSize
		copy(to, e.nodes)
		return nil
	}
	_, err := s.file.ReadAt(bytesOf(to), e.offset*nodeSize)
	return err
}

func (s *scratch) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}

// A window reads parts of lists. It reads ahead, for parts that come in order.
type window struct {
	scratch *scratch
	nodes   []graph.Node
	offset  int64 // of those in the file
}

const readAhead = 1 << 11 // nodes

// read returns the nodes of a list from start to end, valid until the next call.
func (w *window) read(e extent, start, end int) ([]graph.Node, error) {
	if e.nodes != nil {
		return e.nodes[start:end], nil
	}
	if start == end {
		return nil, nil
	}
	at := e.offset + int64(start) - w.offset
	if at < 0 || at+int64(end-start) > int64(len(w.nodes)) {
		size := min(end+readAhead, e.len) - start
		w.nodes = slices.Grow(w.nodes[:0], size)[:size]
		w.offset = e.offset + int64(start)
		at = 0
		if _, err := w.scratch.file.ReadAt(bytesOf(w.nodes), w.offset*nodeSize); err != nil {
			return nil, err
		}
	}
	return w.nodes[at:][:end-start], nil
}
