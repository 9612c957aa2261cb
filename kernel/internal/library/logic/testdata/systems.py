S = lts([("idle", "coin", "paid"), ("paid", "tea", "idle"), ("paid", "coffee", "idle"), ("paid", "tea", "idle")], states=["off"], initial="idle")
(S, S.states, S.actions, S.initial, S["paid"], S["paid"].transitions, "off" in S, len(S.transitions), S.transitions[0])
# => (<transition system: 3 states, 3 transitions, 3 actions>, ['off', 'idle', 'paid'], ['coin', 'tea', 'coffee'], 'idle', <state "paid">, [('paid', 'tea', 'idle'), ('paid', 'coffee', 'idle')], True, 3, ('idle', 'coin', 'paid'))
write(S, "s.aut")
T = read("s.aut")
(T.initial, T.transitions, bisimilar(S, T), S == T, distinguishing_formula(S, T), distinguishing_formula(S["off"], T))
# => (1, [(1, 'coin', 2), (2, 'tea', 1), (2, 'coffee', 1)], True, False, None, '[coin]false')
(T == lts(reversed(T.transitions), states=[0], initial=1), [list(holds(S, "[true*]<true*.tea>true", by=by)) for by in ["iteration", "game"]])
# => (True, [['idle', 'paid'], ['idle', 'paid']])
(holds(S["off"], "<true>true"), len(minimize(lts([(i, "a", (i + 1) % 6) for i in range(6)]))), [s.level for s in watch(lambda: holds(S, "nu X. mu Y. <tea>X || <coin>Y")).steps][:3])
# => (False, 1, [0, 1, 1])
table(S.transitions, header=["from", "does", "to"]).save("s.csv")
bisimilar(read("s.csv", action="does"), S)
# => True
holds(S, "mu X. !X") ### `column 8: X is negated.*\n.*mu X. !X\n {11}\^`
# %%
holds(S, "true", by="magic") ### `"iteration" or "game"`
# %%
S["idle"] == S["paid"] ### `bisimilar\(s, t\)`
# %%
S["idle"] in holds(S, "true") ### `s\.position`
# %%
bisimilar(S, game("0")) ### "one of each"
# %%
lts([(0, 1, 2)]) ### "must be a string"
# %%
lts([(0, 1)]) ### "triple"
# %%
lts([]) ### "at least one state"
# %%
lts([(0, "a", 1)], initial=2) ### "add it to states"
# %%
solve(S) ### `give its \.graph`
# %%
# A multi-action is a bag.
M = lts([(0, "give|take", 1), (1, "rest", 0)])
(holds(M[0], "[take|give]false"), holds(M[0], "% play can go on\nform nu X. <true>X;"), bisimilar(M, lts([(0, "take|give", 1), (1, "rest", 0)])))
# => (False, True, True)
holds(lts([(0, "send(2)", 0)]), "[send(1+1)]false") ### "not evaluated"
# %%
# D can deadlock from its initial state, though not from every state.
D = lts([(0, "a", 1), (0, "b", 2), (2, "b", 2)])
safe = holds(D, "[true*]<true>true")
(holds(D[D.initial], "[true*]<true>true"), everywhere(safe), len(safe) > 0)
# => (False, False, True)
"safe" if safe else "unsafe" ### `holds\(S\[S\.initial\], f\)`
# %%
not ~safe ### "neither true nor false"
# %%
all([predicate(D, True) & safe]) ### "neither true nor false"
