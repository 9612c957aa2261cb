package layered

import (
	"context"
	"encoding/binary"
	"math"

	"hypergame/games/internal/retrograde"
	"hypergame/games/layered/internal/pagefile"
	"hypergame/games/layered/internal/sorted"
)

// depthsPerPage is the count of each page of depths but the last. A depth is stored as the varint of
// one more, so a draw is 0.
const depthsPerPage = 1 << 14

// writeDepths writes the depths of a layer, in the order of its positions, and returns the file's size.
func (f folder) writeDepths(ctx context.Context, l Layer, depths []int32) (int64, error) {
	h := f.header(depthsName(l))
	h.Tally = newTally(depths)
	var pages []pagefile.Entry
	for start := 0; start < len(depths); start += depthsPerPage {
		pages = append(pages, pagefile.Entry{Count: min(depthsPerPage, len(depths)-start)})
	}
	return pagefile.Write(ctx, f.pathOf(h.Name), h, pages, func(page int) []byte {
		data := make([]byte, 0, pages[page].Count)
		for _, depth := range depths[page*depthsPerPage:][:pages[page].Count] {
			data = binary.AppendUvarint(data, uint64(depth-retrograde.Draw))
		}
		return data
	})
}

func decodeDepths(data []byte, count int) (depths []int32, size int, ok bool) {
	depths = make([]int32, min(count, len(data)))
	for i := range depths {
		n, size := binary.Uvarint(data)
		if size <= 0 || n > math.MaxInt32 {
			return nil, 0, false
		}
		depths[i] = int32(n) + retrograde.Draw
		data = data[size:]
	}
	return depths, 4 * count, len(depths) == count && len(data) == 0
}

// A storedLayer is a solved layer, whose pages are read when they are needed.
type storedLayer struct {
	header    header // of its positions
	positions *sorted.Run
	depths    *pagefile.File
	cache     *pagefile.Cache
}

// A depthReader reads the depths of a layer, and is quickest if that is in order.
type depthReader struct {
	layer *storedLayer
	page  []int32
	start int // the index of that page's first
	err   error
}

// at returns the depth with an index. After an error, which it keeps, that is meaningless.
func (r *depthReader) at(index int) int32 {
	if uint(index-r.start) >= uint(len(r.page)) {
		return r.turnTo(index)
	}
	return r.page[index-r.start]
}

func (r *depthReader) turnTo(index int) int32 {
	if r.err != nil {
		return 0
	}
	r.start = index - index%depthsPerPage
	r.page, r.err = pagefile.Load(r.layer.cache, r.layer.depths, index/depthsPerPage, decodeDepths)
	if r.err == nil && index-r.start >= len(r.page) {
		r.err = r.layer.depths.Damaged()
	}
	if r.err != nil {
		return 0
	}
	return r.page[index-r.start]
}

// storedLayers keeps the layers that have been opened, and those of their pages that fit.
type storedLayers struct {
	folder folder
	layers map[Layer]*storedLayer
	cache  pagefile.Cache
}

// Between tasks, no more than this is kept for the chance that it serves again.
const (
	idleBytes  = 64 << 20
	idleLayers = 1 << 14
)

func (s *storedLayers) forget() {
	s.layers = nil
	s.cache.Reset(0)
}

// cacheShare is the part of the budget that the pages of a task may take.
const cacheShare = 3

// prepare makes room for some work, whose pages may take up to limit bytes.
func (s *storedLayers) prepare(limit int64) {
	if s.layers == nil || s.cache.Size() > min(idleBytes, limit/2) || len(s.layers) > idleLayers {
		s.layers = map[Layer]*storedLayer{}
		s.cache.Reset(limit)
	}
}

func (s *storedLayers) open(l Layer) (*storedLayer, error) {
	if stored := s.layers[l]; stored != nil {
		return stored, nil
	}
	positions, h, err := s.folder.open(positionsName(l))
	if err != nil {
		return nil, err
	}
	depths, _, err := s.folder.open(depthsName(l))
	if err != nil {
		return nil, err
	}
	count := pagefile.Len(positions.Pages)
	if pagefile.Len(depths.Pages) != count || len(depths.Pages) != (count+depthsPerPage-1)/depthsPerPage {
		return nil, depths.Damaged()
	}
	s.layers[l] = &storedLayer{h, sorted.FromFile(positions, &s.cache), depths, &s.cache}
	return s.layers[l], nil
}

func (s *storedLayers) openAll(layers []Layer) (stored []*storedLayer, err error) {
	stored = make([]*storedLayer, len(layers))
	for i, l := range layers {
		stored[i], err = s.open(l)
		if err != nil {
			return nil, err
		}
	}
	return stored, nil
}
