package stdlib

import (
	"context"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// A heap is a list in which no item is less than its parent. Its items move as in CPython, so
// that the list is the same, and ties come out in the same order: a gap at the root sinks to a
// leaf, and the new item rises from there (Floyd's method; Knuth, exercise 5.2.3-18). A step
// takes O(log n) comparisons.
type heap struct {
	*object.List
	t *object.Thread
}

func heapqPrimitives(context.Context) bind.Members {
	return bind.Members{
		{Signature: "heappush(heap, item)", Doc: "Adds an item to a heap.", Impl: onHeap(heap.push, 1)},
		{Signature: "heappop(heap)", Doc: "Removes the least item of a heap, and gives it.", Impl: onHeap(heap.pop, 0)},
		{Signature: "heapreplace(heap, item)", Doc: "A pop and then a push.", Impl: onHeap(heap.replace, 1)},
		{Signature: "heappushpop(heap, item)", Doc: "A push and then a pop.", Impl: onHeap(heap.pushPop, 1)},
		{Signature: "heapify(x)", Doc: "Makes a list a heap, in place.", Impl: onHeap(heap.build, 0)},
	}
}

// onHeap makes a function whose first argument is a heap. The operation gets the last.
func onHeap(operation func(heap, object.Value) (object.Value, error), last int) bind.Direct {
	return func(t *object.Thread, args bind.Args) (object.Value, error) {
		l, ok := args.At(0).(*object.List)
		if !ok || l.Deque != nil {
			return nil, object.Want("a list", args.At(0))
		}
		l.Changing()
		return operation(heap{l, t}, args.At(last))
	}
}

func (h heap) less(x, y object.Value) (bool, error) {
	if sign, ok := object.CompareSimple(x, y); ok {
		return sign < 0, nil
	}
	n := len(h.Items)
	holds, err := h.t.Compare(object.Lt, x, y)
	if len(h.Items) != n && err == nil {
		err = object.Errorf("RuntimeError", "the list changed its length while its items were compared")
	}
	return holds, err
}

// rise moves the item at i up while it is less than its parent, but not above top.
func (h heap) rise(top, i int) error {
	for i > top {
		parent := (i - 1) / 2
		if less, err := h.less(h.Items[i], h.Items[parent]); !less || err != nil {
			return err
		}
		h.Items[i], h.Items[parent] = h.Items[parent], h.Items[i]
		i = parent
	}
	return nil
}

// sink finds the place of the item at top, below which both sides are heaps.
func (h heap) sink(top int) error {
	i := top
	for child := 2*i + 1; child < len(h.Items); child = 2*i + 1 {
		if child+1 < len(h.Items) {
			leftFirst, err := h.less(h.Items[child], h.Items[child+1])
			if err != nil {
				return err
			}
			if !leftFirst {
				child++
			}
		}
		h.Items[i], h.Items[child] = h.Items[child], h.Items[i]
		i = child
	}
	return h.rise(top, i)
}

var errEmptyHeap = object.Errorf("IndexError", "the heap is empty")

func (h heap) push(item object.Value) (object.Value, error) {
	if err := h.t.Append(h.List, item); err != nil {
		return nil, err
	}
	return nil, h.rise(0, len(h.Items)-1)
}

func (h heap) pop(object.Value) (object.Value, error) {
	n := len(h.Items) - 1
	if n < 0 {
		return nil, errEmptyHeap
	}
	last := h.Items[n]
	h.Items[n] = nil
	h.Items = h.Items[:n]
	if n == 0 {
		return last, nil
	}
	return h.replace(last)
}

func (h heap) replace(item object.Value) (object.Value, error) {
	if len(h.Items) == 0 {
		return nil, errEmptyHeap
	}
	least := h.Items[0]
	h.Items[0] = item
	return least, h.sink(0)
}

func (h heap) pushPop(item object.Value) (object.Value, error) {
	if len(h.Items) == 0 {
		return item, nil
	}
	if less, err := h.less(h.Items[0], item); !less || err != nil {
		return item, err
	}
	return h.replace(item)
}

func (h heap) build(object.Value) (object.Value, error) {
	for i := len(h.Items)/2 - 1; i >= 0; i-- {
		if err := h.t.Poll(); err != nil {
			return nil, err
		}
		if err := h.sink(i); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
