# What is left out of Python gets the working form, and each slip the nearest name.
import no_such_library  ### `ModuleNotFoundError: .*no_such_library`
# %%
from collections import named_tuple  ### `ImportError: .*did you mean namedtuple`
# %%
Counter()  ### `write from collections import Counter`
# %%
itertools.count()  ### `write import itertools`
# %%
with 1 as g: pass  ### `cannot stand in a with`
# %%
async def f(): pass  ### `there is no async`
# %%
1j  ### `no complex numbers`
# %%
complex(0, 1)  ### `no complex numbers`
# %%
exec("x = 1")  ### `cannot run a text`
# %%
eval("1")  ### `ast.literal_eval`
# %%
open("a.bin", "wb")  ### `NotImplementedError: open: a file holds text`
# %%
assert (1 > 2, "always true")  ### `without the parentheses`
# %%
x = 1
%%go race  ### `a cell of its own`
# %%
next([1])  ### `iter\(x\)`
# %%
def f(): nonlocal n  ### `write global n`
# %%
x = 017  ### `0o17`
# %%
f"{x"  ### `SyntaxError`
# %%
class A(list): pass  ### `cannot inherit from list`
# %%
if x = 1: pass  ### `a == b`
# %%
f(*b, c < d, e < )  ### `SyntaxError: got`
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
~(1 < 2)  ### `TypeError: ~ of a bool is ambiguous: write not x`
# %%
product([1], [2], [3], [4], repeat=2**62)  ### `MemoryError`
