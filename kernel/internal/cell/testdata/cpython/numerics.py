import math
import random
import statistics
from fractions import Fraction


def attempt(f, *args, digits=None, **keywords):
    try:
        result = f(*args, **keywords)
    except Exception as e:
        return next(kind.__name__ for kind in type(e).__mro__ if kind.__module__ == "builtins")
    return repr(result) if digits is None else f"{result:.{digits}g}"


inf, nan = math.inf, math.nan
edges = [0, -0.0, 1, -1, 0.5, -2.5, 2, -3, 5e-324, 1e-310, 1e-20, 1 - 2**-52, 27, 171, 172, 709.5, 710.3, -745, 1e22, 1.7976931348623157e308, inf, -inf, nan, True, 10**314, -(10**400), Fraction(1, 3), "1"]
for name in "fabs sqrt exp exp2 log log2 sin cos tan asin acos atan degrees radians floor ceil trunc frexp modf ulp isnan isinf isfinite".split():
    print(name, *[attempt(getattr(math, name), x) for x in edges], sep="\n")
# C's libraries differ among themselves in the last digits of these.
for name in "log10 cbrt expm1 log1p sinh cosh tanh asinh acosh atanh erf erfc gamma lgamma".split():
    print(name, *[attempt(getattr(math, name), x, digits=12) for x in edges if (name, x) != ("lgamma", 1 - 2**-52)], sep="\n")
few = [0, -0.0, 1, -1, 0.5, -2.5, 3, 5e-324, 1e308, inf, -inf, nan]
for name in "pow log atan2 copysign fmod remainder hypot nextafter isclose".split():
    for x in few:
        print(name, x, [attempt(getattr(math, name), x, y) for y in few])
for name in "gcd lcm comb perm ldexp".split():
    print(name, [attempt(getattr(math, name), x, y) for x in (0, True, 6, -4, 10**20, 2.0) for y in (0, 2, 9, -1)])
print([attempt(f, x) for f in (math.factorial, math.isqrt) for x in (0, True, 20, -1, 2.0)], math.comb(10**20, 10**20 - 2))
print([attempt(math.fsum, xs) for xs in ([], [-0.0], [0.1] * 10, [1e100, 1, -1e100], [inf, -inf], [inf, nan], [inf, 1], [1e308] * 2, ["a"])])
print(math.hypot(), math.hypot(1, 2, 2), math.dist((1, 2), [21, 101]), math.sumprod([1, 2], [3, 4]), math.sumprod([0.1] * 10, [3] * 10), math.sumprod([Fraction(1, 3)], [2]), math.fma(0.1, 10, -1))
print(attempt(math.sumprod, [1], []), attempt(math.dist, [1], []), attempt(math.fma, inf, 0, 1), attempt(math.isclose, 1, 1, rel_tol=-1), math.prod([], start=2.5))
print([math.sin(k * math.pi / 6) for k in range(13)], [math.cos(k * math.pi / 6) for k in range(13)], math.tan(math.pi / 4), math.tan(math.pi / 2))
print(all(math.hypot(m * m - n * n, 2 * m * n) == m * m + n * n for m in range(40) for n in range(m)), [k for k in range(300, 400) if math.log10(10**k) != k])

for seed in (0, -5, 2**70, True, 2.5, -1.0, "abc", b"abc"):
    r = random.Random(seed)
    print(r.random(), r.randint(True, 10**20), r.randrange(-9, 9, 4), r.randrange(2**32), r.choice({0: "a", 1: "b"}), r.getrandbits(0), r.randbytes(3), r.uniform(Fraction(1, 3), 2))
    print(r.sample("abc", 4, counts=[2, 0, 3]), r.sample(range(99), 6), r.choices("abc", cum_weights=[1, 1, 4], k=4), r.choices("ab", [True, 0.5]), r.choices([], k=0))
    variates = [r.gauss(), r.gauss(), r.expovariate(2), r.normalvariate(1, 2), r.lognormvariate(0, 1), r.triangular(1, 5, 2), r.paretovariate(3), r.weibullvariate(1, 2)]
    print([f"{x:.14g}" for x in variates + [r.gammavariate(a, 2) for a in (0.5, 1, 3)] + [r.betavariate(2, 0.5)]], hash(r.getstate()[1]))
print([r.binomialvariate(n, p) for n in (0, 1, 9, 50, 10**6) for p in (0, 0.3, 0.9, 1) for _ in range(20)], attempt(r.binomialvariate, 1, 2))
random.seed(3)
state = random.getstate()
print(random.uniform(0, 1), random.setstate(state), random.random(), isinstance(r, random.Random))
print(attempt(r.choice, []), attempt(r.choice, {1}), attempt(r.sample, {1}, 1), attempt(r.sample, {0: 1}, 1), attempt(r.sample, [1], 2), attempt(r.randint, 1, 2.0))
print(attempt(r.randrange, 0), attempt(r.randrange, 1, 5, 0), attempt(r.choices, "a", [0]), attempt(r.expovariate, 0), attempt(r.seed, (1,)), attempt(r.getrandbits, -1))

samples = [[], [3], [1, 2, 4], [2, 2], [0.1, 0.2, 0.7, 0.2], [Fraction(1, 3), 2], [True, False], [0, 5], [-1, 4], [1e308, 1e308], [1e-200, 3e-200], [10**30, 1], ["a", "b"]]
for name in "mean geometric_mean harmonic_mean median median_low median_high mode multimode variance pvariance stdev pstdev quantiles fmean".split():
    print(name, *[attempt(getattr(statistics, name), iter(data)) for data in samples], sep="\n")
print(statistics.mean([inf, 1]), statistics.mean([inf, -inf]), statistics.variance([nan, 1]), statistics.variance([1, 2, 4], 2), statistics.pstdev([1, 2.5], 0.1), statistics.fmean([1, 2], [0.3, 3]))
print(statistics.quantiles([1, 2, 4, 8.5], n=5, method="inclusive"), statistics.harmonic_mean([2, 3], [1, 4]))
for x, y in [([1, 2, 4], [0.1, 0.7, 0.3]), ([1, 2, 2, 9], [3, 1, 4, 1]), ([1, 1], [1, 2]), ([1], [1]), ([1, 2], [1, 2, 3])]:
    print([attempt(f, x, y) for f in (statistics.covariance, statistics.correlation, statistics.linear_regression)])
    print(attempt(statistics.correlation, x, y, method="ranked"), attempt(statistics.linear_regression, x, y, proportional=True))
