# A strategy of one's own must choose an option.
verify(strategy(nim(2), "I", lambda g, side: nim(5))) ### "option"
# %%
compose(strategy(game("dud") - 1, "L"), strategy(0 - game("dud"), "L")) ### "chatter"
# %%
nothing = 0 * star(1)
verify(compose(strategy(nothing - game(-1), "L"), strategy(game(1) - nothing, "L"))).verdict
# => 'winning'
# %%
def mirror(play, side):
    heap = min(play[-1].position)
    return next(g for g in play[-1].options if g.position == (heap, heap)) if len(play) % 2 == 0 else None
s = strategy(nim(3, 3), "II", on_plays=mirror)
verify(s).verdict, verify(s).length, verify(s, length=2).verdict, s == strategy(nim(3, 3), "II")
# => ('winning', None, 'non-losing for 2 moves', True)
# %%
v = verify(strategy(game("dud"), "I", on_plays=lambda play, side: play[0]))
v.verdict, v.length, len(v.play)
# => ('non-losing for 100 moves', 100, 101)
# %%
strategy(nim(1), "I", mirror, on_plays=mirror) ### "not both"
# %%
both = s + copycat(1)
both.game.position, verify(both).verdict, both == copycat(1) + s, both != both
# => ((3, 1, 3, -1), 'winning', False, False)
# %%
feedback(copycat(1), 2) ### "with y = 2"
# %%
dud = game("dud")
feedback(strategy((0 + dud) - (1 + dud), "L"), dud) ### "chatter"
