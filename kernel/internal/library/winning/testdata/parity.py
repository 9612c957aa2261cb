# Left goes round through "high" or "low"; Right may stay with her or leave for "trap".
G = graph(left={"s": ["high", "low"], "trap": ["trap"]}, right={"high": ["s"], "low": ["s", "trap"], "trap": ["trap"]})
ranks = {"s": 0, "high": 3, "low": 2, "trap": 0}
(outcome(G["s"], first="L"), outcome(G["s"], first="L", endless=ranks), outcome(G["s"], "L", endless=ranks | {"trap": 1}))
# => ('draw', 'win', 'lose')
(best_move(G["s"], "L", endless=ranks).position, [g.position for g in playout(G["s"], "L", endless=ranks | {"high": 4, "trap": 1})])
# => ('low', ['s', 'high', 's'])
(explain(G["s"], "L", endless=ranks).theorem, play(G["s"], endless=ranks), outcome(-G["s"], "R", endless=lambda p: 1))
# => ('the positional determinacy of parity games', <a board to play ⟨s⟩ on: 4 positions>, 'win')
# A game that can be won in finitely many moves needs no priorities, even if it is infinite.
climb = ruleset(lambda n: [n + 1, 0] if n else [])
(outcome(climb(1), "R", endless=lambda n: n), decide(ruleset(lambda n: [n + 1])(0), limit=50, first="L", endless=lambda n: 0).outcome)
# => ('win', 'unknown')
outcome(graph({1: [1]})[1], endless=lambda p: 0) ### "it matters who moves"
# %%
outcome(G["s"], "L", endless=lambda p: None) ### `the priority of "s"`
# %%
outcome(G["s"], "L", endless=0) ### "gives priorities"
