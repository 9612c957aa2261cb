# Small things that a port of Python gets wrong.
True == 1, 0 in [False], not 1 == 2, float("nan") == float("nan"), [1, 2][True], [1, 2, 3][-1]
# => (True, True, True, False, 2, 3)
2.5 in range(5), 2.0 in range(5), 5000000000 in range(10000000000), 4 in range(9, 0, -2), 3 in range(9, 0, -2), "a" in range(3)
# => (False, True, True, False, True, False)
1 << 600 >> 599, -3 << 62, 1_000_000 / 1, "%s" % 1e6, "{}".format([1e6])
# => (2, -13835058055282163712, 1000000.0, '1000000.0', '[1000000.0]')
s = set([1, 2, 3])
alias = s
s |= set([4]); s -= set([1]); s &= set([2, 3, 4, 9]); s ^= set([2, 5])
xs = [1]
ys = xs
xs *= 2; xs += range(2); xs += xs
d = {1: 1}
e = d
d |= {2: 2}
d[1] += 5; xs[-1] -= 3
alias, ys, e
# => ({3, 4, 5}, [1, 1, 0, 1, 1, 1, 0, -2], {1: 6, 2: 2})
def bump():
    d[1] = 100
    return 1
d[1] += bump()
d[1]
# => 7
ys.sort(key=abs, reverse=True); zs = ys.copy(); zs.reverse()
ys[:2], zs[:2]
# => ([-2, 1], [0, 0])

# Strings are made of characters, not bytes.
b = "●a○∞"
len(b), b[0], b[-1], b[1:3], b[::-1], b.find("○"), b.index("∞", 1), b.count("a", 2), list(b), ("é" * 99 + "x")[99]
# => (4, '●', '∞', 'a○', '∞○a●', 2, 3, 0, ['●', 'a', '○', '∞'], 'x')
"\xe9\351" == "éé", "😀" == "\U0001f600", len("\\xe9"), len(r"\xe9"), b"\xe9"
# => (True, True, 4, 4, b'\xe9')

type(1) == "int", type(1) == int, type("") is str, type(1) in (float, str)
# => (False, True, True, False)
"\ud83d\ude00"  ### "SyntaxError: .*surrogate"
# %%
chr(0xD800)  ### "surrogate"
# %%
range(-9000000000000000000, 9000000000000000000)  ### "too large for a range"
