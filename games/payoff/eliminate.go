package payoff

import (
	"container/heap"
	"math/big"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// An equation says that a node's value is a constant plus some terms. In a system, no
// coefficient is negative, and the powers of their matrix tend to 0.
type equation struct {
	constant *big.Rat
	terms    []term
}

// A term is a multiple of a node's value.
type term struct {
	node        graph.Node
	coefficient *big.Rat
}

// eliminate solves a system exactly, by Gaussian elimination on sparse rows. Each time it takes
// the node that can add the fewest terms, which is Markowitz's rule. So a chain takes a linear
// number of operations, though a tangle may take a cubic one.
func eliminate(e *effort, system []equation) ([]*big.Rat, error) {
	if err := job.Reserve(e.ctx, len(system), 600); err != nil {
		return nil, err
	}
	rows := make(sparseRows, len(system))
	for v := range rows {
		rows[v] = sparseRow{system[v].constant, map[graph.Node]*big.Rat{}, map[graph.Node]bool{}}
		if err := e.spend(200); err != nil {
			return nil, err
		}
	}
	for v := range graph.Node(len(system)) {
		for _, t := range system[v].terms {
			rows[v].terms[t.node] = t.coefficient
			rows[t.node].users[v] = true
		}
	}
	queue := make(pivotQueue, len(rows))
	for v := range graph.Node(len(rows)) {
		queue[v] = pivot{v, rows[v].fill()}
	}
	heap.Init(&queue)
	var order []graph.Node
	for len(queue) > 0 {
		v := queue[0].node
		if fill := rows[v].fill(); fill > queue[0].fill { // it has grown since it was queued
			queue[0].fill = fill
			heap.Fix(&queue, 0)
			continue
		}
		heap.Pop(&queue)
		order = append(order, v)
		if err := rows.substitute(e, v); err != nil {
			return nil, err
		}
	}
	values := make([]*big.Rat, len(rows))
	for _, v := range slices.Backward(order) { // a row names only nodes that were eliminated after it
		values[v] = rows[v].constant
		for w, coefficient := range rows[v].terms {
			values[v] = addProduct(values[v], coefficient, values[w])
			if err := e.made(values[w]); err != nil {
				return nil, err
			}
		}
	}
	return values, nil
}

// A sparseRow is an equation under elimination.
type sparseRow struct {
	constant *big.Rat
	terms    map[graph.Node]*big.Rat
	users    map[graph.Node]bool // the rows, not yet eliminated, that have a term for this node
}

// fill returns the most terms that eliminating the row's node can add.
func (r sparseRow) fill() int { return len(r.terms) * len(r.users) }

type sparseRows []sparseRow

// substitute solves the row of v for v, and puts that in place of v in the other rows.
func (rows sparseRows) substitute(e *effort, v graph.Node) error {
	row := &rows[v]
	if loop := row.terms[v]; loop != nil {
		delete(row.terms, v)
		delete(row.users, v)
		rest := new(big.Rat).Sub(big.NewRat(1, 1), loop)
		row.constant = new(big.Rat).Quo(row.constant, rest)
		for w, coefficient := range row.terms {
			row.terms[w] = new(big.Rat).Quo(coefficient, rest)
			if err := e.made(row.terms[w]); err != nil {
				return err
			}
		}
	}
	for w := range row.terms {
		delete(rows[w].users, v)
	}
	for u := range row.users {
		user := &rows[u]
		factor := user.terms[v]
		delete(user.terms, v)
		user.constant = addProduct(user.constant, factor, row.constant)
		if err := e.made(user.constant); err != nil {
			return err
		}
		for w, coefficient := range row.terms {
			user.terms[w] = addProduct(user.terms[w], factor, coefficient)
			rows[w].users[u] = true
			if err := e.made(user.terms[w]); err != nil {
				return err
			}
		}
	}
	return nil
}

// addProduct returns sum + x·y as a new fraction. A nil sum is 0.
func addProduct(sum, x, y *big.Rat) *big.Rat {
	product := new(big.Rat).Mul(x, y)
	if sum == nil {
		return product
	}
	return product.Add(product, sum)
}

type pivot struct {
	node graph.Node
	fill int
}

// A pivotQueue is a [heap.Interface] with the least fill first.
type pivotQueue []pivot

func (q pivotQueue) Len() int           { return len(q) }
func (q pivotQueue) Less(i, j int) bool { return q[i].fill < q[j].fill }
func (q pivotQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *pivotQueue) Push(x any)        { *q = append(*q, x.(pivot)) }

func (q *pivotQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
