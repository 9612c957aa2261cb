# %% graph
G = graph({"a": ["b", "c"], "b": ["a"]})
G.moves
# %% equations
equations("a = {b|}; b = {|a}").moves
# %% random_graph
len(random_graph(1000, 2.5, seed=1))
# %% ruleset
R = ruleset(lambda n: [n - k for k in [1, 2] if k <= n])
[outcome(R(n)) for n in range(4)]
# %% components
components([7, 1, 2, 4, 6], lambda v: [v - 1, v + 1])
# %% explore
explore(nim(1, 1)).positions
# %% read
write(graph({1: [2]}), "tiny.csv")
read("tiny.csv").moves
# %% write
write(solve(nim(1, 2)), "nim.hgame")
read("nim.hgame")[1, 2]
# %% nim
best_move(nim(3, 4, 5))
# %% wythoff
outcome(wythoff(3, 5))
# %% octal
nim_values(octal("0.77"), 8)
# %% subtraction
nim_values(subtraction([1, 2, 4]), 7)
# %% grundys_game
nim_values(grundys_game, 8)
# %% domineering
str(value(domineering(2, 3)))
# %% clobber
str(value(clobber("xxo")))
# %% toads_and_frogs
str(value(toads_and_frogs("tft.tff")))
# %% cram
[nim_value(cram(3, n)) for n in range(1, 6)]
# %% konane
value(konane(".xo."))
# %% amazons
value(amazons(".x.|.#.|o##"))
# %% fox_and_geese
value(fox_and_geese([(3, 1), (3, 3), (3, 5), (3, 7)], (2, 2)))
# %% snort
value(snort([(1, 2), (2, 3)]))
# %% col
value(col([(1, 2)], left=[1]))
# %% node_kayles
nim_value(node_kayles([(v, v + 1) for v in range(4)]))
# %% hackenbush
value(hackenbush([(0, 1, "L"), (1, 2, "R"), (2, 3, "L")]))
# %% solve
s = solve(graph({"a": ["b", "c"], "b": ["b"]}))
s["a"], s["b"], s.move("a"), s.depth("a")
# %% turns
turns(game(1)).moves
# %% outcome
outcome(nim(1, 1)), outcome(nim(1, 1), misere=True), outcome(game("^"), first="R")
# %% decide
decide(ruleset(lambda n: [n + 1])(0), limit=100)
# %% explain
e = explain(nim(3, 5, 3))
e.outcome, e.theorem, [v for part, v in e.values], e.copies
# %% non_losing
non_losing(equations("a = {b|}; b = {|a}")["a"])
# %% winner
[winner(game(x)) for x in ["1", "*", "0", "dud"]]
# %% best_move
best_move(nim(1, 2, 4)).position
# %% depth
depth(nim(2, 2)), depth(game("dud"))
# %% playout
[g.position for g in playout(nim(1, 2))]
# %% play
play(nim(1, 2))
# %% predicate
list(~predicate(graph({1: [2, 3]}), lambda p: p % 2 == 1))
# %% everywhere
s = solve(nim(1, 2))
everywhere(s.win | s.lose)
# %% transformers
Some, All = transformers(graph({1: [2], 2: [3]}))
list(All(False)), list((Some * All)(False))
# %% transformer
G = graph({1: [2], 2: [3], 4: [4]})
Some, All = transformers(G)
list(mu(transformer(G, lambda p: All(False) | Some(p))))
# %% conjugate
Some, All = transformers(graph({1: [2]}))
conjugate(Some)(False) == All(False)
# %% mu
G = random_graph(100, 2)
Some, All = transformers(G)
mu(Some * All) == solve(G).win
# %% nu
Some, All = transformers(graph({1: [2], 3: [3]}))
list(nu(Some))
# %% iterate
Some, All = transformers(graph({1: [2], 2: [1]}))
it = iterate(Some, [1])
it.sizes, it.period, it.limit
# %% iterate_many
Some, All = transformers(graph({1: [2], 3: [3]}))
[it.sizes for it in iterate_many(Some * All, [False, True])]
# %% watch
G = graph({1: [2], 2: [3], 4: [4]})
Some, All = transformers(G)
w = watch(lambda: nu(transformer(G, lambda X: mu([2, 4] & Some(X) | Some))))
list(w.result), [(s.level, s.size) for s in w.steps[:5]]
# %% matrix
M = matrix(graph({"a": ["a", "b"], "b": ["a"]}))
M[0, 1], M.spectral_radius()
# %% relation
G = graph({1: [2], 2: [3]})
M = matrix(G)
list(M * M), M.closure() & M.closure().T == relation(G, [(p, p) for p in G])
# %% kernels
[list(L) for L in kernels(graph({1: [2], 2: [1]}))], kernels(graph({1: [1]}))
# %% rounds
[(list(r.l), list(r.w)) for r in rounds(graph({1: [2], 2: [3]}))]
# %% truncate
truncate(graph({1: [2, 3], 3: [3]})).moves
# %% parity_game
P = parity_game({"a": ["b", "c"], "b": ["a"], "c": ["a"]}, lambda p: 0, {"a": 1, "b": 3, "c": 2})
s = solve(P)
list(s.even), s.move("a"), verify(s).verdict
# %% buchi_game
list(solve(buchi_game({1: [1, 2], 2: [1], 3: [3, 2]}, {1: 0, 2: 0, 3: 1}, [2])).even)
# %% attractor
P = parity_game({1: [2, 3], 2: [2, 4], 3: [4], 4: [4]}, {1: 0, 2: 1, 3: 1, 4: 0}, lambda p: 0)
sorted(attractor(P, [4], 0))
# %% lts
S = lts([(0, "tick", 1), (1, "tick", 0)])
bisimilar(S[0], S[1]), minimize(S).transitions
# %% holds
S = lts([(0, "a", 1), (1, "b", 0), (1, "b", 2), (2, "b", 2)])
list(holds(S, "nu X. mu Y. <a>X || <b>Y")), holds(S[0], "[true*]<true>true")
# %% distinguishing_formula
S = lts([(0, "a", 1), (1, "b", 2), (3, "a", 2)])
distinguishing_formula(S[0], S[3])
# %% nim_value
G = graph({"a": ["a", "b"], "b": ["end"]})
[nim_value(g) for g in [G["b"], G["a"], G["a"] + G["b"]]]
# %% nim_values
nim_values(graph({"a": ["a", "b"], "b": ["end"]}))
# %% infinity
2 ^ infinity(1, 2), infinity(1) ^ infinity(2)
# %% nim_sum
nim_sum([1, 3, infinity(0)])
# %% mex
mex([0, 1, 3])
# %% star
star(1) + star(3) == star(2)
# %% marking
marking(graph({"a": ["a", "b"], "b": ["end"]}))
# %% period
period(octal("0.77"))
# %% guess_period
guess_period([7, 0, 0, 1, 1, 2, 2, 3, 3])
# %% nim_product
[nim_product(2, b) for b in range(5)]
# %% genus
[genus(octal("0.77")(n)) for n in [0, 1, 2, 5]]
# %% misere_form
[misere_form(g) for g in [octal("0.77")(6), nim(1, 1), nim(2, 2)]]
# %% misere_quotient
Q = misere_quotient(octal("0.77"), 4)
(len(Q), Q.relations, Q.of(2, 3), Q.of(2, 2) in Q.lost)
# %% game
game("{0|*}") + game("^")
# %% compound
outcome(compound([star(2), star(2)], move="some"))
# %% compare
[compare(game(x), 0) for x in ["^", "*", "over", "dud"]]
# %% gtrsim
c = game("dud")
gtrsim(0, c), gtrsim(c, 1), gtrsim(0, 1)
# %% ngtrsim
gtrsim(game("dud"), 0), ngtrsim(game("dud"), 0)
# %% phi
limit = phi(equations("zero = {|}; one = {zero|}")).limit
("one", "zero") in limit.r1, ("zero", "one") in limit.r1
# %% is_phi_bisimulation
is_phi_bisimulation(equations("c = {c|c}"), [("c", "c")], [("c", "c")])
# %% bisimilar
bisimilar(game("a{{a|}|}"), game("on")), bisimilar(game("{*|*}"), 0)
# %% minimize
minimize(graph({"a": ["b"], "b": ["a"]})).moves
# %% is_bisimulation
is_bisimulation(equations("x = {x|}; y = {y|}"), [("x", "y")])
# %% value
[value(game(x)) for x in ["{0,1|3}", "^ + ^ + *", "on + off", "tis"]]
# %% values
values(equations("a = {a | b}; b = {|}"))
# %% sensible
sensible(game("{0, 1, 2 | -1}"), "L")
# %% birthday
birthday(game("^*"))
# %% is_number
[is_number(game(x)) for x in ["{0|1}", "{1|0}"]]
# %% is_integer
[is_integer(game(x)) for x in ["{0|3}", "{0|1}"]]
# %% is_nimber
[is_nimber(game(x)) for x in ["{^|^}", "{^|v}"]]
# %% is_infinitesimal
[is_infinitesimal(game(x)) for x in ["Tiny(1)", "over", "{1|0}"]]
# %% is_all_small
[is_all_small(game(x)) for x in ["^*", "Tiny(1)"]]
# %% is_stopper
[is_stopper(game(x)) for x in ["over", "dud"]]
# %% onside
onside(game("tis"))
# %% offside
offside(game("tis"))
# %% upsum
upsum(game("over"), game("under"))
# %% downsum
downsum(game("over"), game("under"))
# %% degree
[degree(game(x)) for x in ["^", "2over", "off"]]
# %% stops
(stops(game("{3||2|1}")), stops(game("{2over|1}")))
# %% mean
mean(game("{3|1/2}"))
# %% temperature
float(temperature(game("{3|1/2}")))
# %% thermograph
thermograph(game("{2over|1}"))
# %% cool
cool(game("{3|-1}"), 1/2)
# %% heat
heat(game("^"), 1)
# %% overheat
overheat(1/2, game("1*"), 1)
# %% reduced
reduced(game("{2*|0,1v}"))
# %% incentives
incentives(game("{3|1}"))
# %% atomic_weight
[atomic_weight(game(x)) for x in ["^^*", "{^3|0}", "Tiny(1)"]]
# %% norton
norton(1/2, game("^"))
# %% uptimal
[uptimal(game(x)) for x in ["^[3] + ^[2]", "1 + ^* - ^<2>", "Tiny(1)"]]
# %% ordinal_sum
[value(ordinal_sum(g, 1)) for g in [star(1), 0, game("{-1|1}")]]
# %% strategy
g = nim(1, 2)
strategy(g, "I")([g], "L").position
# %% verify
v = verify(strategy(nim(2), "I", lambda g, side: g.options[-1]))
v.verdict, [g.position for g in v.play]
# %% copycat
[verify(copycat(game(x))).verdict for x in ["^", "dud"]]
# %% compose
x, y, z = game(0), game("^"), game(1)
verify(compose(strategy(y - x, "L"), strategy(z - y, "L"))).verdict
# %% feedback
y = game("{1|*}")
feedback(copycat(y, y), y) == copycat(y)
# %% hypergames
hypergames(1), len(hypergames(2))
# %% games_born
games_born(1)
# %% refute
refute(lambda x: x - x == 0, hypergames(2)).counterexample
# %% distinguish
z = distinguish(game("over"), 1/1024)
outcome(game("over") + z, first="R"), outcome(1/1024 + z, first="R")
# %% witness
w = witness(0, game("tis"))
w.r1, w.r2, is_phi_bisimulation(w.graph, w.r1, w.r2)
# %% plot
seen = plot([1, 2, 3], [1.2, 3.9, 9.3], yerr=0.4, style="points", xlabel="n")
(seen + plot([1, 3], lambda n: n**2, label=markdown("$n^2$"))).save("squares.pdf")
# %% hline
plot([3, 1, 2]) + hline(2, label="mean")
# %% vline
plot([3, 1, 2]) + vline(1.5)
# %% panels
panels([[plot([1, 4, 9]), plot_graph(nim(2))]], width=7)
# %% plot_histogram
plot_histogram([1, 2, 2, 3, 5])
# %% fit
line = fit([0, 1, 2, 3], [1, 3, 4, 8])
line
# %% plot_convergence
plot_convergence({"sparse": random_graph(500, 2), "dense": random_graph(500, 4)})
# %% plot_iteration
Some, All = transformers(nim(1, 2, 3))
plot_iteration(iterate(Some * All, False))
# %% plot_distribution
plot_distribution({"Kayles": nim_values(octal("0.77"), 200), "random": random_graph(200, 3)})
# %% plot_graph
plot_graph(graph({"a": ["b", "c"], "b": ["a", "b"]}), show="nim")
# %% plot_sequence
plot_sequence(nim_values(octal("0.77"), 200))
# %% plot_grid
plot_grid(nim_values(wythoff(12, 12)))
# %% plot_thermograph
plot_thermograph(game("{3||2|-1}"))
# %% interact
@interact(n=(10, 100), mean=(1.0, 4.0, 0.1), misere=False)
def convergence(n, mean, misere):
    return plot_convergence(solve(random_graph(n, mean), misere=misere))
# %% sweep
sweep(lambda n: value(domineering(2, n)), [1, 2, 3])
# %% read_table
table([(2, 0.5, game("-1/2"))], header=["n", "share", "value"]).save("results.csv")
read_table("results.csv")
# %% read_text
table([1, 2]).save("two.csv")
read_text("two.csv").split()
# %% display
for n in range(3):
    display([n])
# %% markdown
markdown("**Win** for $n > 0$")
# %% table
table([(n, n * n) for n in [3, 12]], header=["n", "square"])
# %% check
check(1 + 1 == 2, "arithmetic")
# %% clock
began = clock()
clock() - began >= 0
# %% abs
abs(-3)
# %% all
all(n > 0 for n in [1, 2])
# %% any
any(n > 1 for n in [1, 2])
# %% bin
bin(5)
# %% bool
bool([])
# %% builtins
len = 3
len = builtins.len
len([7])
# %% bytes
bytes([104, 105])
# %% cache
@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
fib(80)
# %% callable
callable(len)
# %% chr
chr(8734)
# %% combinations
list(combinations([1, 2, 3], 2))
# %% dict
dict([(1, 2)], a=3)
# %% dir
[name for name in dir(()) if not name.startswith("_")]
# %% divmod
divmod(-7, 2)
# %% enumerate
list(enumerate([7, 8], 1))
# %% filter
list(filter(None, [0, 2]))
# %% float
float("0.75")
# %% format
format(2 / 3, ".2f"), format(5, "04b"), format(1234567, ",")
# %% frozenset
frozenset([2, 1, 2])
# %% gcd
gcd(12, -18)
# %% getattr
getattr("a", "upper")()
# %% hasattr
hasattr([], "append")
# %% hash
hash("a")
# %% hex
hex(255)
# %% int
int("101", 2)
# %% isinstance
isinstance(3, (int, float))
# %% isqrt
isqrt(99)
# %% iter
it = iter([1, 2, 3])
next(it), list(it)
# %% json
json.loads(json.dumps({"a": (1, None)}))
# %% len
len("∞{1}")
# %% list
list(range(3))
# %% map
list(map(abs, [-1, 2]))
# %% math
math.comb(5, 2), math.floor(-0.5)
# %% max
max([3, -4], key=abs)
# %% min
min(3, 1, 2)
# %% next
next(n for n in range(9) if n * n > 9)
# %% oct
oct(8)
# %% ord
ord("a")
# %% permutations
list(permutations([1, 2]))
# %% pow
pow(2, 70), pow(2, -2), pow(3, -1, 7)
# %% print
print("heap", 3)
# %% product
list(product([0, 1], repeat=2))
# %% random
r = random(1)
[r.randint(1, 6) for _ in range(5)]
# %% range
list(range(1, 10, 4))
# %% repr
repr((1,))
# %% reversed
list(reversed([1, 2]))
# %% round
round(2.5), round(3.14159, 2)
# %% set
set([2, 1, 2])
# %% sorted
sorted([3, 1, 2])
# %% str
str(3 / 4)
# %% sum
sum(n * n for n in range(4))
# %% tuple
tuple([1, 2])
# %% type
type(1), type(1) == int
# %% zip
list(zip([1, 2], [3, 4, 5]))
