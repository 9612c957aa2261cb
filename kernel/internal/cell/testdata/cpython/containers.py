d = {0: "a", 1: "b"}
keys = d.keys()
d[2.0] = "it's"
print(d[True], d[2], keys, d.items(), d.values(), keys & {1, 5}, keys == {0, 1, 2}, d.popitem(), d, list(reversed(d)))
for k, v in d.items():
    d[1] = v + "!"
print(d, {1, True, 1.0}, {3, 1, 2}, set(), frozenset({2, 1}), range(3), b"a\n\xff", "é\t\x00", ..., slice(1, 2))
xs = [1, 1, 1]
for i, a in enumerate(xs):
    if i < 2:
        xs[i + 1] += a
pairs = zip(xs, "abc")
print(xs, next(pairs), list(pairs), list(pairs), list(enumerate("ab", 5)))
work, order = {5, 3}, []
while work:
    n = work.pop()
    order.append(n)
    if n == 3:
        work.update((4, 6))
print(order, tuple({2, 0, 1}), {frozenset({1, 2}): 1}[frozenset({2, 1})], {1} in {frozenset({1})})
print(2**63, -(2**63) // -1, 2**64 % -7, -7 // 2, 1 << 70 >> 69, 10**20 / 3, divmod(-7.5, 2), 2**53 + 1 == 2.0**53, hash(2**61), hash(-0.5))
print("a,b,,c".split(","), " a  b ".split(), "a b c".rsplit(None, 1), " a b ".split(None, 1), "xxaxx".strip("x"), "ß".upper(), "∞ab"[::-1])
print([1, 2, 3, 4][::-2], (1, 2, 3)[2:1], range(10)[2:8:3], min([2.5, 1], key=None), max({1}, {2}), sorted("bca", reverse=True))
