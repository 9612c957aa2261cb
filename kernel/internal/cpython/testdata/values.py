import os, pickle, pkgutil, queue, reprlib
from collections import Counter, OrderedDict, defaultdict, deque
from fractions import Fraction

def through(x):
    return pickle.loads(pickle.dumps(x))

for x in [None, True, 0, -1, 255, 256, 65536, -2**31, 2**31, 2**63 - 1, -2**63, 2**63, -2**63 - 1, 7**900, -7**900, 0.1, float("inf"), "", "é∞" * 200,
          b"\0\xff", (), (1, (2, [3])), {1: {2}}, frozenset([1]), Fraction(-1, 3), range(1, 9, 2), slice(1, None), ..., NotImplemented,
          Counter("aab"), OrderedDict(b=1, a=2), defaultdict(list, a=[1]), deque([1], 3), list(range(3000)), int, type(None), KeyError, Counter]:
    y = through(x)
    assert y == x and type(y) is type(x) and repr(y) == repr(x), x
shared = [1]
pair = through([shared, shared])
cycle = []
cycle.append(cycle)
back = through(cycle)
pair[0] is pair[1], back[0] is back
# => (True, True)
# %%
# What a library keeps, it changes here too, and sees changed.
ChainMap = pkgutil.resolve_name("collections:ChainMap")  # CPython's, and not the one that is built in
d = {}
chain = ChainMap(d)
chain["a"] = 1
d["b"] = 2
d, dict(chain), chain.maps[0] is d
# => ({'a': 1, 'b': 2}, {'a': 1, 'b': 2}, True)
# %%
# That takes no time for each of many, nor for a large one. A change to one of those is noticed late.
box = queue.SimpleQueue()
rows = [[i] for i in range(3000)]
for row in rows:
    box.put(row)
rows[0].append("more")
big = dict.fromkeys(range(5000))
large = ChainMap(big)
box.get() is rows[0]
# => True
# %%
large["new"] = 1 ### "RuntimeError: a library has changed the dict .* noticed late"
# %%
large["newer"] = 2
big["new"], big["newer"]
# => (1, 2)
# %%
d["figure"] = plot([1, 2])
len(chain) ### "TypeError: len: a library keeps a dict of yours, and cannot be told of its change: a value of type figure cannot go"
# %%
del d["figure"]
len(chain)
# => 2
# %%
class Word(str):
    pass
reprlib.repr(Word("a")) ### `TypeError: an instance of Word cannot go to a library.*write str\(...\) around it`
# %%
class Box(queue.Queue): ### "TypeError: a class cannot inherit from Queue, which lives in CPython"
    pass
# %%
import threading
results = []
thread = threading.Thread(target=lambda: results.append(1))
failures = queue.SimpleQueue()
threading.excepthook = failures.put
thread.start()
thread.join()
results, str(failures.get().exc_value)[:69]
# => ([], "a cell's functions and objects cannot be used from another thread or ")
# %%
import functools
def deeper(n):
    return functools.singledispatch(deeper)(n + 1)
deeper(0) ### "RecursionError"
# %%
# What a built-in module lacks comes from CPython, unless that would tell about the wrong interpreter.
import json.decoder, sys, time
from string import Template
Template("$a!").substitute(a=1), time.strftime("%Y", time.gmtime(0)), json.decoder.JSONDecoder().decode("[1]"), type(sys.executable)
# => ('1!', '1970', [1], <class 'str'>)
# %%
sys.getsizeof([]) ### "AttributeError"
# %%
import gc ### "ImportError: there is no module gc here"
# %%
from math import sqr ### "ImportError: math has no sqr here; did you mean sqrt"
# %%
from os import nothing ### "ImportError: cannot import name 'nothing' from 'os'"
# %%
import no_such_library ### "ModuleNotFoundError: there is no module no_such_library.*%pip install"
# %%
# A folder hides no library, and sys.path is the libraries' too.
os.makedirs("textwrap")
os.makedirs("elsewhere")
with open("elsewhere/far.py", "w") as f:
    f.write("x = 5")
sys.path.append("elsewhere")
import pkgutil, textwrap
from os.path import *
textwrap.shorten("a  b", 9), pkgutil.resolve_name("far:x"), join("a", "b")
# => ('a b', 5, 'a/b')
# %%
os.environ["HYPERGAME_TEST_SETTING"] = "shared"
lines = !echo $$HYPERGAME_TEST_SETTING
lines
# => ['shared']
# %%
kept = 6 * 7
os._exit(3) ### `RuntimeError: .* has ended \(exit status 3\).*import the libraries again`
# %%
len(chain) ### "has ended"
# %%
import re
re.escape(chain) ### "has ended"
# %%
d["after"] = 1
kept, re.escape(".")
# => (42, '\\.')
