# The encoding is stored in users' folders, so these texts can change only with the edition.
from collections import deque
from fractions import Fraction

shared = [1]
ring = []
ring.append(ring)
for value, want in [
    ([None, True, -7, 2**70, "é"], '[null,true,-7,1180591620717411303424,"é"]'),
    ([1.0, 0.5, float("inf")], '[1e+00,5e-01,{"float":["+Inf"]}]'),
    (b"\xff", '{"bytes":["/w=="]}'),
    ((1, {2: range(3)}), '{"tuple":[1,{"dict":[2,{"range":[0,3,1]}]}]}'),
    (Fraction(1, 3), '{"Fraction":[1,3]}'),
    (deque([5], 2), '{"deque":[2,5]}'),
    ([shared, shared], '[[1],{"same":[1]}]'),
    (ring, '[{"same":[0]}]'),
    (len, '{"built-in":["","len"]}'),
]:
    assert encoded(value) == want, encoded(value)

# %% The digest follows what a function does and reads, and nothing else.
k = 2
def f(x):
    return x + k
first = digest(f)
# %%
other = 1
def f( x ):  # a remark

        return x+k
assert digest(f) == first
k = 3
assert digest(f) != first
k = 2.0
assert digest(f) != first
k = 2
assert digest(f) == first

# %% Damaged data is an error.
decoded('{"range":[1]}') ### "the data is damaged"
# %%
decoded('{"same":[5]}') ### "the data is damaged"
# %%
decoded('{"teapot":[]}') ### `cannot read a "teapot"`
# %%
decoded('{"built-in":["math","teapot"]}') ### "has no math.teapot"

# %% So is what cannot be encoded.
encoded(iter([1])) ### `write list\(...\) around it`
# %%
deep = []
for _ in range(5000):
    deep = [deep]
encoded(deep) ### "nested more than 4,000 deep"
