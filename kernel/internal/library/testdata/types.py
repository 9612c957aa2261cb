# A function that makes one type of value is that type.
G = graph({1: [2], 3: [3]})
Some, All = transformers(G)
made = {
    game: nim(1), graph: explore(nim(1)), ruleset: octal("0.77"), predicate: solve(G).win, transformer: Some,
    matrix: relation(G, []), watch: watch(lambda: mu(Some)), nim_values: nim_values(G), infinity: nim_value(G[3]),
    period: period(subtraction([1])), genus: genus(0), strategy: copycat(1), thermograph: thermograph(1),
    witness: witness(1, 0), fit: fit([0, 1], [1, 3]), table: table([]), markdown: markdown(""),
}
for kind, x in made.items():
    check(type(x) is kind, kind)
    check([other for other in made if isinstance(x, other)] == [kind], kind)
game, type(solve(G)).__name__, isinstance(0, game | int), isinstance(0, game)
# => (<class 'game'>, 'solution', True, False)
def describe(x):
    match x:
        case game(impartial=True):
            return "impartial"
        case game():
            return "partizan"
        case infinity(exits=[]):
            return "no exit"
    return "other"
[describe(x) for x in [nim(2), game("^"), infinity(), infinity(1), G]]
# => ['impartial', 'partizan', 'no exit', 'other', 'other']
type(solve(G))() ### "TypeError"

# %% Equal keys are one key.
from fractions import Fraction
{0: "a", 0.5: "b", -1: "c", 2**70: "d"} == {value(nim(1, 1)): "a", value(1/2): "b", value(-1): "c", value(2**70): "d"}
# => True
{value(1/4): 1}[Fraction(1, 4)], {3: 1}[value(1) + value(2)], len({mean(game("{2|0}")), 1, value(1)})
# => (1, 1, 1)
{"2^20": 1}[genus(nim(2))], {"a": 1}[markdown("a")]
# => (1, 1)
len({value(star(1)), "*", value(0), "0", infinity(), "∞", misere_quotient(octal("0.3"), 1).of(1), "a"})
# => 8
{nim(1)} ### "only value\\(g\\) can be a dict key"
# %%
{G} ### "unhashable"
# %%
{plot([1])} ### "unhashable"

# %% Big ints are ints.
big = 2**70
game(big) - big == 0, big * game(1) == big, star(big) + star(big) == 0, nim_sum([big, 1]) == big + 1, infinity() == big
# => (True, True, True, True, False)
infinity() > big ### "has no order"

# %% An instance may be a function or a mapping, but is neither unless its class says so.
class Take:
    def __init__(self, most):
        self.most = most
    def __call__(self, n):
        return range(max(n - self.most, 0), n)
    def law(self, n):
        return n < self.most
class Parity:
    def keys(self):
        return [1, 2, 3]
    def __getitem__(self, p):
        return p % 2
    def __iter__(self):
        return iter(self.keys())
    def __str__(self):
        return "odd or even"
nim_values(ruleset(Take(2)), 5), refute(Take(2).law, range(5)).counterexample
# => ([0, 1, 2, 0, 1], (2,))
P = parity_game(G, Parity(), Parity())
[P.owner(p) for p in [1, 2, 3]], str(table(Parity())).split(), str(table([[Parity()]]))
# => ([1, 0, 1], ['1', '1', '2', '0', '3', '1'], 'odd or even')
ruleset(Parity()) ### "want a function"
# %%
predicate(G, Parity()) ### "choose among its keys"
# %%
guess_period(Parity()) ### "got a mapping"

# %% Views and iterators stand for lists.
d = {1: 2, 2: 3}
graph(d.items()).moves, graph(zip(d, d.values())).moves, list(predicate(G, d.keys())), mex(reversed(range(3)))
# => ([(1, 2), (2, 3)], [(1, 2), (2, 3)], [1, 2], 3)
str(plot(d.keys(), d.values())) == str(plot([1, 2], [2, 3])), str(plot({"a": [1], "b": [2]}.values())) == str(plot([[1], [2]]))
# => (True, True)
G.positions == d.keys() ### "set\\("

# %%
G.moves == zip([1, 3], [2, 3]) ### "list\\("

# %% An instance may do arithmetic with a game.
class Tally:
    def __radd__(self, g):
        return "counted"
nim(1) + Tally()
# => 'counted'
nim(1) + Parity() ### "TypeError"

# %% Ellipsis is not None.
game(...) ### "want a game, got ellipsis"
# %%
graph(left={1: [2]}, right=...) ### "TypeError"
# %%
plot([1, ...]) ### "TypeError"
