package rules

import (
	"math"
	"slices"

	"hypergame/games/payoff"
	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/arena"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// addStep adds the result of a payoff game's step at p, as [payoff.Step.AddTo] would.
func (w *worker) addStep(p, result word.Word) {
	if !result.Is(word.TupleKind) {
		w.addHeader(payoff.End, []word.Word{result})
		return
	}
	pair := w.Items(result)
	arena.Require(len(pair) == 2)
	owner, options := w.owner(pair[0]), pair[1]
	if options.Is(word.DictKind) {
		w.addOptions(w.Array(options))
		w.addHeader(owner, w.View(options.As(word.ValuesKind)))
		return
	}
	arena.Require(!options.IsText())
	w.requireOptions(p, options)
	w.addOptions(w.Array(options))
	w.addHeader(owner, nil)
}

func (w *worker) owner(who word.Word) payoff.Owner {
	switch who {
	case word.Char('L'):
		return payoff.Left
	case word.Char('R'):
		return payoff.Right
	}
	arena.Require(who.Is(word.TextKind) && slices.Equal(w.Items(who), chance))
	return payoff.Chance
}

var chance = core.Map([]rune(payoff.Chance.String()), word.Char)

func (w *worker) addHeader(owner payoff.Owner, amounts []word.Word) {
	w.beginOption()
	codes := payoff.AppendHeader(w.codes, owner, len(amounts))
	for _, x := range amounts {
		switch {
		case x.IsSmallInt():
			codes = packed.AppendInt(codes, int64(x.Int()))
		case x.Is(word.FloatKind):
			codes = payoff.Float(math.Float64frombits(uint64(w.Heap[x.Offset()]))).AppendCode(codes)
		default:
			arena.Require(x.Is(word.WideKind) || x.Is(word.NumberKind))
			codes = w.appendBoxed(codes, w.Box(x))
		}
	}
	w.codes = codes
	w.endOption()
}

// appendBoxed appends a fraction or a large int.
func (w *worker) appendBoxed(codes []byte, v object.Value) []byte {
	number, ok := core.ToNumber(v)
	arena.Require(ok)
	codes = number.AppendCode(codes)
	w.checkSize(codes, 0)
	return codes
}
