import decimal, numpy as np, xml.etree.ElementTree
from decimal import Decimal
from pathlib import Path

decimal.getcontext().prec = 5
def work(n):
    return str(Decimal(1) / n), np.arange(n).sum(), xml.etree.ElementTree.fromstring("<a/>").tag, Path("data.txt").read_text()

Path("data.txt").write_text("old")
sweep(work, [3], folder="kept")
# => [('0.33333', 3, 'a', 'old')]
Path("data.txt").write_text("newer")
sweep(work, [3], folder="kept")
# => [('0.33333', 3, 'a', 'newer')]
decimal.getcontext().prec = 2
sweep(work, [3], folder="kept")
# => [('0.33', 3, 'a', 'newer')]
weights = np.ones(3)
sweep(lambda n: weights[n], [0]) ### "the variable weights: a library's ndarray cannot travel"
# %%
sweep(lambda n: np.ones(n), [1]) ### "the result: a library's ndarray cannot travel"
# %%
def draw(n):
    if n % 2 == 0:
        np.random.seed(n)
    return np.random.randint(1000)
sweep(draw, [0, 2]) == [draw(0), draw(2)]
# => True
sweep(draw, [0, 2, 4, 6, 7]) ### "a library's random numbers need a seed"
