# A slider starts exactly at its default, on a step or between two.
calls = []
def f(p=0.25, q=1/3, r=0.3, n=25): calls.append((p, q == 1/3, r, n))
interact(f, p=(0.0, 1.0), q=(0.0, 1.0), r=(0.0, 1.0), n=(0, 100, 10))
calls
# => [(0.25, True, 0.3, 25)]

# %% Steps keep all their digits, and gain none from being added up.
calls = []
interact(lambda x, y, z: calls.append((x, y, z)), x=(0.0, 3/64, 1/64), y=(-0.3, 0.3, 0.1), z=(0.03125, 2.5, 1))
calls
# => [(0.015625, 0.0, 1.03125)]

# %% A menu starts at the choice that equals its default.
calls = []
interact(lambda x=2, g=list(range(99)): calls.append((x, len(g))), x=[1.0, 2.0], g=[list(range(98)), list(range(99))])
calls
# => [(2.0, 99)]

# %%
interact(lambda n=5: n, n=(0, 10**6, 10)) ### "between two steps"
