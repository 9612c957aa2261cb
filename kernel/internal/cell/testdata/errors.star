# Each habit of Python gets the working form, and each slip the nearest name.
x = 2 ** 3  ### `pow\(a, b\)`
# %%
x **= 2  ### `pow`
# %%
f(**k, a=2 ** 3)  ### `pow`
# %%
print(f"{x}")  ### `"n = {}".format`
# %%
ok = 0 <= x < 3  ### `a < b and b < c`
# %%
ok = a == b == c  ### `do not chain`
# %%
sum(x for x in xs)  ### `write a list`
# %%
g = (x for x in xs)  ### `write a list`
# %%
ok = x is None  ### `x == None`
# %%
ok = x is not None  ### `x != None`
# %%
import math  ### `no import`
# %%
from math import gcd  ### `no import`
# %%
assert x > 0  ### `check\(condition`
# %%
assert(1 > 0)  ### `check\(condition`
# %%
class A: pass  ### `no classes`
# %%
try: x = 1  ### `fail\(`
# %%
def f(): yield 1  ### `out.append`
# %%
s = {1, 2}  ### `set\(\[1, 2\]\)`
# %%
s = {1}  ### `set literals`
# %%
s = {x for x in xs}  ### `set literals`
# %%
a = b = 1  ### `a = 1; b = a`
# %%
a, *b = x  ### `x\[0\], x\[1:\]`
# %%
*a, b = x  ### `unpacks only`
# %%
y = [*a, 1]  ### `unpacks only`
# %%
y = {**a}  ### `a \| b`
# %%
del x  ### `x = None`
# %%
def f(): global n  ### `state`
# %%
raise 1  ### `fail`
# %%
@cache  ### `f = cache\(f\)`
# %%
def f(x: int): pass  ### `annotations`
# %%
if x = 1: pass  ### `a == b`
# %%
x = 1,  ### `parentheses`
# %%
%time f()  ### `clock`
# %%
"%5d" % 3  ### `format\(n, "5d"\)`
# %%
"%.2f" % 0.5  ### `format\(x`
# %%
"{:.2f}".format(1.0)  ### `format\(x, ".2f"\)`
# %%
[c for c in "abc"]  ### `elems\(\)`
# %%
sorted("abc")  ### `elems\(\)`
# %%
enumerate("abc")  ### `elems`
# %%
zip("ab", [1])  ### `elems`
# %%
a, b = "ab"  ### `elems`
# %%
isinstance(1, int)  ### `type\(x\) ==`
# %%
f(a=1, *b, c < d, e < )  ### `SyntaxError: got`
# %%
x = {1: 2 3}  ### `SyntaxError: got`
# %%
sortd([1])  ### `NameError: .*did you mean sorted\?`
# %%
true  ### `did you mean True`
# %%
(lambda heap: heep)(1)  ### `did you mean heap`
# %%
[].apend(1)  ### `AttributeError: .*did you mean append`
# %%
origin.zzz  ### `it has broken, moved`
# %%
sorted([], revrese=True)  ### `TypeError: sorted: .*did you mean reverse`
# %%
(lambda size: 1)(sise=1)  ### `did you mean size`
# %%
max = 3; max(1, 2)  ### `max = builtins.max`
# %%
def f(): len = len([])  ### `hides the len`
f()
# %%
{}[1]  ### `KeyError`
# %%
[1][1]  ### `IndexError`
# %%
[].pop()  ### `IndexError`
# %%
(1,)[0] = 2  ### `TypeError: a tuple cannot`
# %%
1 + "a"  ### `TypeError`
# %%
(lambda: 1)(2)  ### `TypeError`
# %%
(lambda a: 1)()  ### `TypeError`
# %%
int("x")  ### `ValueError`
# %%
fail("no", 1)  ### `RuntimeError: fail: no 1`
# %%
# A habit is seen on any line of a cell.
x = 1
import math ### "there is no import"
# %%
def f():
    x = 1

class A: ### "there are no classes"
    pass
# %%
x: int = 1 ### "no type annotations"
# %%
for x in []:
    pass
else: ### "test a flag"
    pass
# %%
xs = [1, 2]
xs[0:1] = [3] ### `xs\[:i\] \+ ys`
