# Globals are kept, through functions, containers, defaults and caches.
k = 1
helper = cache(lambda: k)
table = {"f": [lambda: k]}
def moves(p, extra=lambda: k):
    return k, helper(), table["f"][0](), extra()
helper()
R = pin(moves)
k = 2
S = pin(moves)
k = 3
table = None
R(0), S(0), helper(), R(0)
# => ((1, 1, 1, 1), (2, 2, 2, 2), 3, (1, 1, 1, 1))

# A name that is not yet bound is taken at first use.
R = pin(lambda: late())
R()  ### "NameError"
# %%
late = lambda: k
k = 4
R()
k = 5
R()
# => 4

# Rules made in a loop stay apart, and runs nest.
rules = []
for n in range(3):
    rules.append(pin(lambda: n))
def family():
    out = []
    for m in range(3):
        def rule():
            return m, bound_later
        out.append(pin(rule))
    bound_later = 9
    return out
[r() for r in rules], [r() for r in [pin(lambda: j) for j in range(3)]], [r() for r in family()]
# => ([0, 1, 2], [0, 1, 2], [(0, 9), (1, 9), (2, 9)])
outer = pin(lambda: (n, rules[0](), n, pin(lambda: n)()))
n = 7
outer()
# => (2, 0, 2, 2)

# The rule's own locals stay live.
def local(p):
    total = 0
    peek = lambda: total
    seen = []
    for i in range(p):
        total += i
        seen.append(peek())
    return seen
pin(local)(4)
# => [0, 1, 3, 6]

# A memo is the rule's own, also when shared or filled by a direct call.
memo = {}
def square(p):
    if p not in memo:
        memo[p] = p * p
    return memo[p]
def cube(p):
    return p * square(p)
A = pin(square)
B = pin(cube)
A(2), B(3), A(4), square(5), cube(6), A(6), B(5)
# => (4, 27, 16, 25, 216, 36, 125)
memo[7] = 0
A(7)  ### "memo was changed in place"
# %%
B(7)  ### "memo was changed in place"
# %%
pin(square)(7)
# => 0

# A direct call under other globals is not the rule's doing.
memo = {}
scaled = lambda p: memo.setdefault(p, p * k)
A = pin(scaled)
k += 1
scaled(1)
A(1)  ### "memo was changed"
# %%
def push(xs, x):
    xs.append(x)
steps = [1]
A = pin(lambda: (push([], 0), steps))
push(steps, 2)
A()  ### "steps was changed"
# %%
def closure():
    allowed = [1]
    rule = pin(lambda: allowed)
    allowed += [2]
    return rule
closure()()  ### "allowed was changed"
# %%
board = ([0],)
A = pin(lambda p=board: p)
board[0][0] = 1
A()  ### " p was changed"
# %%
# Another rule's write is no memo of this one's.
S = [1]
A = pin(lambda: len(S))
A()
pin(lambda: S.append(2))()
A()  ### "S was changed in place"
# %%
A = pin(lambda: (push([], 0), len(S)))
pin(lambda: push(S, 3))()
A()  ### "S was changed in place"
# %%
# Rules made from one def may share a memo, and a rule may count its calls.
shared, asked = {}, 0
def make(k):
    def rule(p):
        global asked
        asked += 1
        return shared.setdefault((k, p), k * p)
    return pin(rule)
A, B = make(2), make(3)
B(5), A(5), A(6), B(6), asked > 0
# => (15, 10, 12, 18, True)

# Rules may read one defaultdict, but none may use up an iterator.
from collections import defaultdict
edges = defaultdict(list)
A, B = pin(lambda v: edges[v]), pin(lambda v: edges[v] + [])
A(1), B(2), A(3)
# => ([], [], [])
S = {"steps": map(int, "12")}
pin(lambda: list(S["steps"]))()  ### "use up the iterator in S"
