package notation

import (
	"context"
	"slices"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/components"
	"hypergame/games/nim"
)

// A builder turns terms into games.
type builder struct {
	parser
	ctx        context.Context
	analyzer   analysis.Analyzer
	calculator conway.Calculator

	forms     []*game.Form // that may lie on a cycle
	names     map[string]graph.Node
	uses      []use
	mentioned []game.Game
}

// A use records that one of the builder's forms occurs in the definition of another.
type use struct {
	scope
	form graph.Node
	at   int
}

// A scope says where a term stands.
type scope struct {
	owner   graph.Node // the innermost form being defined, if owned
	owned   bool
	bare    bool // not within the owner's braces
	inSum   bool
	inValue int // the number of forms when the innermost value began; they are out of reach
}

func newBuilder(ctx context.Context, text string) *builder {
	p := parser{scanner: scanner{text: strings.Map(fromTypeset, text)}, declared: map[string]bool{}}
	return &builder{parser: p, ctx: ctx, names: map[string]graph.Node{}}
}

func (b *builder) declare(name string, at int) graph.Node {
	if _, taken := b.names[name]; taken || name == "pass" {
		b.failAt(at, "expected a new name: %s is taken", name)
	}
	node := graph.Node(len(b.forms))
	b.forms = append(b.forms, game.Declare(name))
	if name != "" {
		b.names[name] = node
	}
	return node
}

func (b *builder) mention(node graph.Node) { b.mentioned = append(b.mentioned, b.forms[node]) }

func (b *builder) define(f *game.Form, t *term, s scope) {
	left, right := b.options(t, s)
	must(0, f.Define(b.ctx, left, right))
}

func (b *builder) options(t *term, s scope) (left, right []game.Game) {
	left = b.buildAll(t.terms, s)
	if t.kind == braces {
		return left, b.buildAll(t.right, s)
	}
	for _, option := range left {
		right = append(right, game.Neg(option))
	}
	return left, right
}

func (b *builder) buildAll(terms []*term, s scope) []game.Game {
	games := make([]game.Game, len(terms))
	for i, t := range terms {
		games[i] = b.build(t, s)
	}
	return games
}

func (b *builder) build(t *term, s scope) game.Game {
	must(0, context.Cause(b.ctx))
	switch t.kind {
	case infinity:
		return game.Star(nim.Infinity(t.exits...))
	case reference:
		return b.refer(t, s)
	case braces, plusMinus:
		return b.form(t, s)
	case negative:
		return game.Neg(b.build(t.terms[0], s))
	case sum:
		s.inSum = true
		return must(game.Add(b.buildAll(t.terms, s)...))
	case sided:
		return b.withSides(t)
	}
	return game.Canonical{Value: b.value(t)}
}

// form returns the game in braces. It is declared first in case something in it
// refers back, and made afresh if nothing does, so that like forms share a key.
func (b *builder) form(t *term, s scope) game.Game {
	node := b.declare(t.name, t.at)
	uses := len(b.uses)
	defer delete(b.names, t.name)
	left, right := b.options(t, scope{owner: node, owned: true, inValue: s.inValue})
	if len(b.uses) == uses && t.name == "" {
		b.forms = b.forms[:node]
		return must(game.Braces(b.ctx, left, right))
	}
	must(0, b.forms[node].Define(b.ctx, left, right))
	b.uses = append(b.uses, use{s, node, t.at})
	return b.forms[node]
}

// words are the loopy games with names, made as needed.
var words map[string]func(*builder) game.Game

func init() {
	value := func(v func() *conway.Value) func(*builder) game.Game {
		return func(*builder) game.Game { return game.Canonical{Value: v()} }
	}
	form := func(word, text string) func(*builder) game.Game {
		return func(b *builder) game.Game {
			g := must(Parse(b.ctx, text))
			g.(*game.Form).Abbreviate(word)
			return g
		}
	}
	words = map[string]func(*builder) game.Game{
		"on": value(conway.On), "off": value(conway.Off), "over": value(conway.Over), "under": value(conway.Under),
		"upon": value(conway.UpSumOn), "tis": form("tis", "tis{{|tis}|}"), "tisn": form("tisn", "tisn{|{tisn|}}"),
		"dud": func(*builder) game.Game { return game.Dud },
	}
}

func (b *builder) refer(t *term, s scope) game.Game {
	node, named := b.names[t.name]
	switch {
	case named:
	case t.name == "pass" && s.owned && !s.bare:
		node = s.owner
	case t.name == "pass":
		b.failAt(t.at, "expected a game: pass can only be an option")
	case words[t.name] != nil:
		return words[t.name](b)
	default:
		b.failAt(t.at, "expected a game: %s is not the name of one", t.name)
	}
	if int(node) < s.inValue {
		b.failAt(t.at, "expected a game that is already complete: a value is needed here, and %s is still being defined", t.name)
	}
	b.mention(node)
	b.uses = append(b.uses, use{s, node, t.at})
	return b.forms[node]
}

// checkCycles refuses definitions that give no game, such as a = a, or an infinite
// one, such as a = {a + 1|}.
func (b *builder) checkCycles() {
	for _, check := range []struct {
		follow, forbid func(use) bool
		message        string
	}{
		{func(u use) bool { return u.bare }, func(u use) bool { return u.bare }, "this is defined as itself, with no move in between"},
		{func(use) bool { return true }, func(u use) bool { return u.inSum }, "this leads back to the sum that it is part of, so the game would be infinite"},
	} {
		uses := slices.DeleteFunc(slices.Clone(b.uses), func(u use) bool { return !u.owned || !check.follow(u) })
		slices.SortStableFunc(uses, func(u, v use) int { return int(u.owner - v.owner) })
		needs := graph.Relation{First: make([]uint32, len(b.forms)+1)}
		for _, u := range uses {
			needs.To = append(needs.To, u.form)
			needs.First[u.owner+1]++
		}
		for v := range b.forms {
			needs.First[v+1] += needs.First[v]
		}
		_, component, err := components.Strong(b.ctx, needs)
		must(0, err)
		for _, u := range uses {
			if check.forbid(u) && component[u.owner] == component[u.form] {
				b.failAt(u.at, "%s", check.message)
			}
		}
	}
}
