package game

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"hypergame/games/graph"
	"hypergame/games/nim"
)

// A Form is a game given by its options, and kept as it was written.
type Form struct {
	options   [2][]Game
	alias     Game // if set, the form has this game's options instead
	key       string
	impartial bool

	name string // by which its options refer back to it, if they do
	word string // if set, it is printed in place of the whole form, as "dud" is
}

// Braces returns {left | right}.
func Braces(ctx context.Context, left, right []Game) (Game, error) {
	f := new(Form)
	if err := f.Define(ctx, left, right); err != nil {
		return nil, err
	}
	f.impartial = f.looksImpartial()
	f.key = digest('f', keys(f.options[graph.Left]), keys(f.options[graph.Right]))
	// A heap written out is that heap, so that {0|{|}} is seen to be impartial.
	if f.impartial && f.listsHeaps() {
		f.key = Heap(big.NewInt(int64(len(f.options[graph.Left])))).Key()
	}
	return f, nil
}

// listsHeaps reports whether Left's options are *0, *1, … in that order.
func (f *Form) listsHeaps() bool {
	for k, option := range f.options[graph.Left] {
		if option.Key() != Heap(big.NewInt(int64(k))).Key() {
			return false
		}
	}
	return true
}

// looksImpartial reports whether f is impartial if its options' flags are right.
func (f *Form) looksImpartial() bool {
	if f.alias != nil {
		return f.alias.Impartial()
	}
	left := keys(f.options[graph.Left])
	right := keys(f.options[graph.Right])
	slices.Sort(left)
	slices.Sort(right)
	return slices.Equal(left, right) && allImpartial(f.options[graph.Left])
}

// declared counts the calls of [Declare], to give each form a key of its own.
var declared atomic.Uint64

// Declare returns a form that can be an option before it has options itself,
// which is how to write a cycle. Give it some with [Form.Define] or
// [Form.Alias], and then [Tie] it, before any other use. Every cycle must pass
// through a form with a name, unless it is a single move.
func Declare(name string) *Form { return &Form{name: name, key: key('k', declared.Add(1), nil)} }

// Define gives a declared form its options.
func (f *Form) Define(ctx context.Context, left, right []Game) (err error) {
	if f.options[graph.Left], err = distinct(ctx, left); err != nil {
		return err
	}
	f.options[graph.Right], err = distinct(ctx, right)
	return err
}

// Alias gives a declared form the options of g, which must not depend on its own.
func (f *Form) Alias(g Game) { f.alias = g }

// Abbreviate has a declared form printed as a word, such as "dud".
func (f *Form) Abbreviate(word string) { f.word = word }

// Declaration returns what [Declare], [Form.Abbreviate] and [Form.Alias] were
// given, if f was declared.
func (f *Form) Declaration() (name, word string, alias Game, declared bool) {
	return f.name, f.word, f.alias, f.key[0] == 'k'
}

// Tie finishes forms that refer to each other, by finding which are impartial. That is a
// greatest fixed point: all are taken to be, until their options show otherwise. Forms that are
// not tied count as partizan.
func Tie(forms ...*Form) {
	for _, f := range forms {
		f.impartial = true
	}
	for changed := true; changed; {
		changed = false
		for _, f := range forms {
			if f.impartial && !f.looksImpartial() {
				f.impartial = false
				changed = true
			}
		}
	}
}

// Dud is the game whose only move, for either player, leads back to it.
var Dud = func() Game {
	f := Declare("")
	f.options = [2][]Game{{f}, {f}}
	f.word = "dud"
	f.impartial = true
	return f
}()

// Star returns the simplest game with a nim value: the heap *n, or *∞{K}, whose
// options are dud and the heaps in K.
func Star(v nim.Value) Game {
	if n, finite := v.Finite(); finite {
		return Heap(n)
	}
	if len(v.Exits()) == 0 {
		return starInfinity
	}
	options := append([]Game{starInfinity}, each(v.Exits(), func(k *big.Int) Game { return Heap(k) })...)
	return &Form{
		options: [2][]Game{options, options}, impartial: true,
		key: digest('f', keys(options), keys(options)), word: "*" + v.String(),
	}
}

// starInfinity is dud by its name in the theory of impartial games.
var starInfinity = func() Game {
	f := &Form{key: Dud.Key(), impartial: true, word: "*∞"}
	f.options = [2][]Game{{f}, {f}}
	return f
}()

// Options implements [Game].
func (f *Form) Options(ctx context.Context, player graph.Player) ([]Game, error) {
	if f.alias != nil {
		return f.alias.Options(ctx, player)
	}
	return slices.Clone(f.options[player]), nil
}

// Impartial implements [Game].
func (f *Form) Impartial() bool { return f.impartial }

// Position implements [Game]. It is the form's name, or else its notation.
func (f *Form) Position() graph.Position {
	if f.name != "" && f.word == "" {
		return graph.String(f.name)
	}
	return label(f)
}

// Key implements [Game].
func (f *Form) Key() string { return f.key }

func (f *Form) write(p *printer) {
	switch {
	case strings.HasPrefix(f.word, "*"):
		p.text(f.word)
		return
	case f.word != "":
		p.name(f.word)
		return
	case f.name != "" && (p.byName || p.open[f] != ""):
		p.name(cmp.Or(p.open[f], f.name))
		return
	case f.alias != nil:
		p.game(f.alias)
		return
	}
	if f.name != "" {
		// Seen from within a cycle, a form may stand inside another of the same name.
		name := f.name
		for i := 2; p.taken[name]; i++ {
			name = f.name + strconv.Itoa(i)
		}
		p.open = with(p.open, f, name)
		p.taken = with(p.taken, name, true)
		defer delete(p.open, f)
		defer delete(p.taken, name)
		p.name(name)
	}
	p.text("{")
	f.writeOptions(p, graph.Left)
	p.text("|")
	f.writeOptions(p, graph.Right)
	p.text("}")
}

func (f *Form) writeOptions(p *printer, player graph.Player) {
	for i, option := range f.options[player] {
		if p.full() {
			return
		}
		if i > 0 {
			p.text(",")
		}
		if option == Game(f) && f.name == "" {
			p.name("pass")
		} else {
			p.game(option)
		}
	}
}
