package verify

import "hypergame/games/job"

// kosaraju returns, for each of n nodes, a node that stands for its strong component under the
// edges of at most some priority. It is Kosaraju's algorithm, in linear time: a depth-first search
// along the edges, and then one against them, from the last finished node first.
func kosaraju(meter *job.Meter, edges []edge, n int, atMost int32) ([]int32, error) {
	// The edges at a node are a linked list, of indices plus 1.
	head, next := make([]uint32, n), make([]uint32, len(edges))
	root := make([]int32, n) // of the search that met a node, or -1
	var path []int32

	// search goes depth first from each start, along the edges or against them, and
	// returns the nodes with the last to be finished first.
	search := func(starts []int32, backwards bool) ([]int32, error) {
		ends := func(e edge) (from, to int32) {
			if backwards {
				return e.to, e.from
			}
			return e.from, e.to
		}
		for i, e := range edges {
			if e.priority <= atMost {
				from, _ := ends(e)
				next[i] = head[from]
				head[from] = uint32(i + 1)
			}
		}
		for v := range root {
			root[v] = -1
		}
		order := make([]int32, n)
		left := n
		for _, start := range starts {
			if root[start] < 0 {
				root[start] = start
				path = append(path, start)
			}
			for len(path) > 0 {
				v := path[len(path)-1]
				if head[v] == 0 {
					left--
					order[left] = v
					path = path[:len(path)-1]
				} else {
					_, w := ends(edges[head[v]-1])
					head[v] = next[head[v]-1]
					if root[w] < 0 {
						root[w] = start
						path = append(path, w)
					}
				}
				if err := meter.Add(1); err != nil {
					return nil, err
				}
			}
		}
		return order, nil
	}
	order := make([]int32, n)
	for v := range order {
		order[v] = int32(v)
	}
	order, err := search(order, false)
	if err == nil {
		_, err = search(order, true)
	}
	return root, err
}
