# Rulesets made in a loop keep their own variables.
rulesets = []
for most in [1, 2, 3]:
    rulesets.append(ruleset(lambda n: [n - k for k in range(1, min(n, most) + 1)]))
[nim_value(R(11)) for R in rulesets]
# => [1, 2, 3]
# A name that is not yet bound is taken at first use.
late = ruleset(lambda n: later(n))
# %%
def later(n):
    return [n - 1] if n else []
outcome(late(3))
# => 'win'
def later(n):
    return []
outcome(late(5))
# => 'win'
takes = [1]
R = ruleset(lambda n: [n - k for k in takes if k <= n])
outcome(R(2))
# => 'lose'
takes.append(2)
outcome(R(5)) ### "takes"
# %%
outcome(R(2)) ### "takes"
# %%
nim_values(R, 2) ### "takes"
# %%
ruleset(lambda a, b: []) ### "a, b = p"
# %%
# A rule's own memo is no change, and nothing is asked twice.
asked = {}
def counted(n):
    asked[n] = asked.get(n, 0) + 1
    return [n - 1] if n else []
R = ruleset(counted)
(outcome(R(4)), outcome(R(9)), len(explore(R(9))), len(asked), max(asked.values()))
# => ('lose', 'win', 10, 10, 1)
shorthand = ruleset(lambda p: p if p != "start" else ["win", "draw"])
explore(shorthand("start")).moves
# => [('start', 'win'), ('start', 'draw'), ('win', None), ('draw', 'draw')]
pair = ruleset(lambda p: [(min(p) - 1, max(p))] if min(p) else [], canonical=lambda p: tuple(sorted(p)))
(pair(5, 2).position, solve(pair(5, 2))[5, 1], (5, 0) in explore(pair(2, 5)))
# => ((2, 5), 'win', True)
outcome(ruleset(lambda n: None)(1)) ### "returned None"
# %%
outcome(ruleset(lambda n: [[n]])(1)) ### "tuple.*splits=True"
# %%
outcome(ruleset(lambda n: [1 // n])(1) + ruleset(lambda n: [1 // n])(0)) ### "division by zero"
# %%
nim_values(ruleset(lambda n: [[n, 1]] if n else [], splits=True), 3) ### "split"
# %%
# Heap 1 can grow to 2, so its value is infinite.
nim_values(ruleset(lambda n: [[], [2], [1]][n]), 2)
# => [0, ∞]
period(ruleset(lambda n: [])) ### "no theorem"
# %%
hackenbush = ruleset(left=lambda n: range(n), right=lambda n: [])
(value(hackenbush(3)), outcome(hackenbush(1), first="R"), solve(hackenbush(1))[1, "L"])
# => (3, 'lose', 'win')
outcome(hackenbush(1)) ### `first="L"`
# %%
# A search that is cut off is never a draw, and a proof needs no end.
climb = ruleset(lambda n: [n + 1, -1] if n == 7 else [n + 1] if n >= 0 else [])
(decide(climb(8), limit=500).outcome, outcome(climb(7)), outcome(climb(6)))
# => ('unknown', 'win', 'lose')
%%go fibonacci
type Position [2]int32 // the counters, and the most that may be taken

func Moves(p Position, yield func(Position)) {
	for k := int32(1); k <= min(p[0], p[1]); k++ {
		yield(Position{p[0] - k, 2 * k})
	}
}
# %%
# Whinihan: in Fibonacci Nim the lost heaps are the Fibonacci numbers.
([n for n in range(2, 60) if outcome(fibonacci(n, n - 1)) == "lose"], fibonacci(3, 3) + star(1) == star(2))
# => ([2, 3, 5, 8, 13, 21, 34, 55], True)
fibonacci(1 << 40, 1) ### "not a position of fibonacci"
# %%
%%go for ### "for is a keyword"
# %%
%%go None ### "None is a keyword"
# %%
%%go x² ### "one name"
