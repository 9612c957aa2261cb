zero, one, fuzzy = point(0, 0), point(1, 1), point(1, -1)
zero == 0, 0 == zero, zero != 0, one > 0, 0 < one, 2 <= one, fuzzy >= 0, fuzzy <= 0, zero == "0"
# => (True, True, False, True, True, False, False, False, False)
[zero, (one,)] == [0, (1,)], {"a": zero} == {"a": 0}, (0, one) < (zero, 2), [fuzzy] >= [0], [zero] != [0]
# => (True, True, True, False, False)
0 in [one, zero], one not in (0, 1), one in range(3), fuzzy in range(3), [5, 1].index(one), (1, one).count(1)
# => (True, False, True, False, 1, 2)
xs = [5, one]
xs.remove(1)
xs
# => [5]
sorted([2, one, 0]), min(3, one), max([4, 5], key=lambda n: point(-n, -n)), sorted([1, one], reverse=True)
# => ([0, point(1, 1), 2], point(1, 1), 4, [1, point(1, 1)])
sorted([-5, fuzzy, 5, 0])  ### "cannot be compared"
# %%
max(0, fuzzy)  ### "cannot be compared"
# %%
min([1, 2], key=lambda n: (0, point(n, -n)))  ### "cannot be compared"
# %%
sorted([set([1]), set([2])])  ### "cannot be compared"
# %%
sorted([1, float("nan")])  ### "cannot be compared"
# %%
one < "a"  ### "TypeError"

# %%
# Equal keys of two types are one key.
zero in set([zero]), one in set([0]), 1 in {zero: 1}, fuzzy in {1: 1}
# => (True, False, False, False)
zero in set([0]), 0 in {zero: 1}, {(1, "a"): 1}.get((one, "a")), set([zero]) == set([0])
# => (True, True, 1, True)
[1] in {}  ### "TypeError: unhashable type: list; write tuple"
# %%
1 in zero  ### "a point holds nothing"

# %%
def nest(n):
    t = ()
    for _ in range(n):
        t = (t,)
    return t
nest(500) in {nest(500): 1}, nest(500) == nest(501), float(one), int(one)
# => (True, False, 1.0, 1)
