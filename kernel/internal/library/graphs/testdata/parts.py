# Domineering by parts agrees with the built-in game, whose values are published.
def place(dr, dc):
    return lambda b: [tuple(s for s in b if s not in ((r, c), (r + dr, c + dc))) for r, c in b if (r + dr, c + dc) in b]
def regions(b):
    return components(b, lambda s: [(s[0] + 1, s[1]), (s[0] - 1, s[1]), (s[0], s[1] + 1), (s[0], s[1] - 1)])
def shifted(b):  # which fails on the empty board, and must never see it
    top, left = min(r for r, c in b), min(c for r, c in b)
    return tuple((r - top, c - left) for r, c in b)
D = ruleset(left=place(1, 0), right=place(0, 1), parts=regions, canonical=shifted)
sizes = [(1, 2), (2, 3), (3, 3), (2, 6), (3, 4)]
boards = [tuple(product(range(r), range(c))) for r, c in sizes]
list(values(D, boards).values()) == [value(domineering(r, c)) for r, c in sizes], D.engine
# => (True, 'compiled')
# Whole positions are played as they stand.
D(((5, 5), (6, 5))).position, [g.position for g in D(((5, 5), (6, 5), (9, 9))).left]
# => (((5, 5), (6, 5)), [((9, 9),)])
assert all(depth(D(b), "L", m) == depth(domineering(r, c), "L", m) for b, (r, c) in zip(boards, sizes) for m in [False, True])
assert verify(strategy(D(boards[2]), "I")).verdict == "winning"
# Kayles on a row of 60 has 2^60 positions.
def bowl(row):
    return [row[:i] + "." * k + row[i + k:] for k in [1, 2] for i in range(len(row)) if row[i:i + k] == "x" * k]
K = ruleset(bowl, parts=lambda row: [run for run in row.split(".") if run], board=lambda row: [row])
[nim_value(K("x" * n)) for n in range(61)] == nim_values(octal("0.77"), 61)
# => True
nim_value(best_move(K("x" * 60 + "." + "x" * 31))), winner(K("x.x")), winner(K("x.x"), misere=True), non_losing(K("x"), misere=True)
# => (0, 'II', 'I', ['II'])
# Games among the options, by each way to an answer.
for splits in [False, True]:
    wrap = (lambda x: [x]) if splits else (lambda x: x)
    chase = ruleset(left=lambda n: [wrap(n - 1 if n else game(10 ** 9))], right=lambda n: [wrap(n - 1 if n else game(-2))], splits=splits)
    assert value(chase(0)) == game("{1000000000|-2}") and outcome(chase(0), "R") == "win" and depth(chase(0), "R") == 1
    fox = ruleset(left=lambda n: [wrap(game(0))], right=lambda n: [wrap(n - 1 if n else game("off"))], splits=splits)
    assert value(fox(1)) == game("{0||0|off}") and str(fox(0).right) == "[off]" and depth(fox(0), "R", misere=True) == 1
    heaps = ruleset(lambda n: [wrap(star(k)) for k in range(n)] + [wrap(nim(1, 2))], splits=splits)
    assert nim_values(heaps, 5) == [0, 1, 2, 4, 4] and verify(strategy(heaps(2), "I")).verdict == "winning"
    assert nim_value(ruleset(lambda n: [wrap(game("dud")), wrap(star(1))], splits=splits)(0)) == infinity(1)
# A game is not the position that has its name, and has no symmetry.
value(ruleset(left=lambda n: [game(3)] * (n == 0), right=lambda n: [3] * (n == 0), canonical=abs)(0))
# => {3|0}
# A known part cuts off an infinite game, and loopy parts add up.
escape = ruleset(left=lambda n: [0] * (n == 1), right=lambda n: [n + 1] * (n > 0), parts=lambda n: [game("off")] if n > 1 else [n])
value(escape(1)), outcome(escape(1) + 5, "R"), values(escape, [2, 0])
# => ({0|off}, 'win', {2: off, 0: 0})
def passes(letter):
    return lambda p: [p] * (letter in p) + [p.replace("*", "", 1)] * ("*" in p)
loops = ruleset(left=passes("L"), right=passes("R"), parts=list)
values(loops, ["L**", "LR", "R*", "***"])
# => {'L**': on, 'LR': dud, 'R*': off, '***': *}
nim_value(ruleset(lambda n: [star(10 ** 12) + star(n), star(0)], parts=lambda n: [n])(1))
# => 1
nim_value(ruleset(lambda n: "win" if n == 1 else [n - 1], parts=lambda n: [n + 0])(2))
# => 0
value(ruleset(lambda n: [game(1)])(0)) ### "partizan and the rules are impartial"
# %%
nim_value(ruleset(lambda n: range(n), parts=lambda n: [n, 1])(5)) ### "never gets smaller: 5 splits into \\(5, 1\\)"
# %%
nim_value(ruleset(lambda n: range(n), parts=lambda n: [n + 1, 1])(5)) ### "never gets smaller|cycle passes through a split"
# %%
nim_value(ruleset(lambda n: range(n), parts=lambda n: n)(5)) ### "return \\[p\\]"
# %%
ruleset(bowl, parts=list, splits=True) ### "not both"
# %%
play(ruleset(bowl, board=len)("xx")) ### "in len.*one for each row"
# %%
display(ruleset(bowl, board=lambda row: 1 // 0)("xx")) ### "division by zero"
# %%
# An edge counts even if only one end lists it.
components([4, 3, 2, 1, 1, 9], {2: [1], 3: [1, 7], 9: [4]}), components([], {}), components("ba", lambda v: "ab")
# => ([(1, 2, 3), (4, 9)], [], [('a', 'b')])
components([1], [(1, 2)]) ### "want a dict or a function"
# %%
# Pairs of tokens on random loopy graphs, with and without parts.
import random
random.seed(2)
for _ in range(40):
    steps = [{v: random.sample(range(4), random.randrange(3)) for v in range(4)} for _ in "LR"]
    def mover(step):
        return lambda p: [p[:i] + (w,) + p[i + 1:] for i, v in enumerate(p) for w in step[v]]
    pairs = list(product(range(4), repeat=2))
    for sides in [dict(left=mover(steps[0]), right=mover(steps[1])), dict(moves=mover(steps[0]))]:
        whole, parted = ruleset(**sides), ruleset(**sides, parts=lambda p: [(v,) for v in p])
        assert values(parted, pairs) == values(whole, pairs), steps
        assert all(non_losing(parted(p) - 1) == non_losing(whole(p) - 1) for p in pairs), steps
        s = strategy(parted(0, 1), "I")
        assert not s or verify(s).verdict == ("winning" if winner(whole(0, 1)) == "I" else "non-losing"), steps
