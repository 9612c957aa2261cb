up, fuzzy = game("^"), game("*")
{value(up + up + fuzzy): "same"}[value(game("{0|^}"))]
# => 'same'
(value(1000 * up), value(game("1000000000000") - 1), nim_value(star(100000) + nim(1 << 80)) - (1 << 80))
# => (^1000, 999999999999, 100000)
temperature(game("dud")) ### "loopy"
# %%
{value(up) + value(up) + fuzzy: 1, -value(game("tis")): 2} == {value(game("^^*")): 1, value(game("tisn")): 2}
# => True
len({2 * value(fuzzy), value(0), sum([value(up), -value(up)]), value(1) - 1})
# => 1
{up + up} ### "unhashable"
# %%
[compare(game(x), star(5000)) for x in ["^[2]", "^[2]*", "v[2]", "{1|*5000}"]]
# => ['>', '>', '<', '||']
outcome(clobber("xxoo|.xo.") + star(1 << 70), "L")
# => 'win'
(mean(game("{8||3over|off}")), temperature(game("{8||3over|off}")), temperature(game("over")))
# => (3, 5, 0)
mean(game("{on|0}")) ### "no mast"
# %%
atomic_weight(game("{1|0}")) ### "not infinitesimal"
# %%
atomic_weight(game("{2|0||v3}")) ### "not all small"
# %%
heat(game("over"), 1) ### "loopy"
# %%
# An ordinal sum keeps its form, and so is associative.
value(ordinal_sum(ordinal_sum(1, -1), 1)), value(ordinal_sum(1, ordinal_sum(-1, 1))), nim_value(ordinal_sum(nim(3), nim(4)))
# => (3/4, 3/4, 7)
value(ordinal_sum(star(1), game("on")))
# => ^[on]*
# One's own rules serve as well.
R = ruleset(left=lambda n: [n - 1] * (n > 0), right=lambda n: [m for m in (n - 1, n - 2) if m >= 0])
[atomic_weight(R(n)) == atomic_weight(subtraction(left=[1], right=[1, 2])(n)) for n in range(4)], is_all_small(R(9))
# => ([True, True, True, True], True)
# %%
# A zero is false, however it came from values.
v = value(game("^"))
bool(v - v), bool(value(1) - 1), bool(0 * v), bool(v + v), bool(game("^") - game("^")), bool(value(game("dud")))
# => (False, False, False, True, True, True)
