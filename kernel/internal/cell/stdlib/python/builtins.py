# The built-ins and the members of modules that are written in the cell language.
# Each of Python's has the meaning that Python gives it.
from collections import Counter, deque
from fractions import Fraction

nothing = []  # known by its identity

def map(f, iterable, *more):
    if more:
        return starmap(f, zip(iter(iterable), *more))
    return (f(x) for x in iterable)

def filter(f, iterable):
    if f is None:
        return (x for x in iterable if x)
    return (x for x in iterable if f(x))

def components(vertices, neighbours):
    listed = not callable(neighbours)
    if listed and not isinstance(neighbours, dict):
        raise TypeError(f"components: neighbours: want a dict or a function, got a {type(neighbours)}")
    order = sorted(vertices)
    label, parts = {v: 0 for v in order}, []
    for v in order:
        if label[v]:
            continue
        label[v] = own = len(parts) + 1
        part, i = [v], 0
        while i < len(part):
            for w in neighbours.get(part[i], ()) if listed else neighbours(part[i]):
                other = label.get(w, own)
                if other == 0:
                    label[w] = own
                    part.append(w)
                elif other != own:  # an edge that is listed at one end only
                    return components(order, both_ways(order, neighbours))
            i += 1
        parts.append(tuple(order if i == len(order) else sorted(part)))
    return parts

def both_ways(vertices, neighbours):
    edges = {v: [] for v in vertices}
    for v in edges:
        for w in neighbours(v) if callable(neighbours) else neighbours.get(v, ()):
            if w in edges:
                edges[v].append(w)
                edges[w].append(v)
    return edges

# itertools

def accumulate(iterable, func=None, *, initial=None):
    "The running totals, or the running results of a function of two arguments."
    total = nothing
    if initial is not None:
        total = initial
        yield total
    for x in iterable:
        total = x if total is nothing else total + x if func is None else func(total, x)
        yield total

def batched(iterable, n):
    "Tuples of n items each, but for the last."
    if n < 1:
        raise ValueError("batched: n must be at least 1")
    it = iter(iterable)
    while batch := tuple(islice(it, n)):
        yield batch

def chain(*iterables):
    "The items of one iterable after another."
    return from_iterable(iterables)

def from_iterable(iterables):
    "The items of one iterable after another."
    for iterable in iterables:
        yield from iterable

chain.from_iterable = from_iterable

def compress(data, selectors):
    "The items whose selector is true."
    return (x for x, wanted in zip(iter(data), selectors) if wanted)

def count(start=0, step=1):
    "start, start + step, and so on without end."
    while True:
        yield start
        start = start + step

def cycle(iterable):
    "The items, again and again."
    seen = []
    for x in iterable:
        seen.append(x)
        yield x
    while seen:
        yield from seen

def dropwhile(predicate, iterable):
    "The items from the first that fails the test."
    passed = False
    for x in iterable:
        if passed := passed or not predicate(x):
            yield x

def filterfalse(predicate, iterable):
    "The items that fail the test."
    return (x for x in iterable if not (x if predicate is None else predicate(x)))

def groupby(iterable, key=None):
    "For each run of items with equal keys, the key and an iterator over the run."
    run = []
    for x in iterable:
        k = x if key is None else key(x)
        if run and k != current:
            yield current, iter(run)
            run = []
        if not run:
            current = k
        run.append(x)
    if run:
        yield current, iter(run)

def islice(iterable, first, stop=nothing, step=None):
    "The items that a slice would take: islice(xs, stop) or islice(xs, start, stop, step)."
    start, stop = (0, first) if stop is nothing else (first or 0, stop)
    step = 1 if step is None else step
    if start < 0 or step < 1 or stop is not None and stop < 0:
        raise ValueError("islice: the bounds must not be negative, and the step must be positive")
    if stop is not None and max(start, stop) == 0:
        return
    i = 0
    for x in iterable:
        if i >= start and (i - start) % step == 0 and (stop is None or i < stop):
            yield x
        i += 1
        if stop is not None and i >= max(start, stop):
            return

def pairwise(iterable):
    "Each item with the next."
    last = nothing
    for x in iterable:
        if last is not nothing:
            yield last, x
        last = x

def repeat(object, times=None):
    "One value so many times, or without end."
    for _ in count() if times is None else range(times):
        yield object

def starmap(f, iterable):
    "f(*args) for each item."
    return (f(*args) for args in iterable)

def takewhile(predicate, iterable):
    "The items before the first that fails the test."
    for x in iterable:
        if not predicate(x):
            return
        yield x

def tee(iterable, n=2):
    "Several iterators over the same items."
    it, queues = iter(iterable), [deque() for _ in range(n)]
    def branch(own):
        while own or (x := next(it, nothing)) is not nothing:
            if not own:
                for queue in queues:
                    queue.append(x)
            yield own.popleft()
    return tuple([branch(queue) for queue in queues])

def zip_longest(*iterables, fillvalue=None):
    "Like zip, but as long as the longest iterable."
    its = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(it, nothing) for it in its]
        if all(x is nothing for x in row):
            return
        yield tuple([fillvalue if x is nothing else x for x in row])

# functools

def lru_cache(maxsize=128, typed=False):
    "The same as cache: it keeps all results, whatever the size."
    return cache(maxsize) if callable(maxsize) else cache

def partial(f, /, *args, **keywords):
    "f with its first arguments given."
    return lambda *more, **others: f(*args, *more, **(keywords | others))

def reduce(f, iterable, initial=nothing):
    "The items combined from the left by a function of two arguments."
    for x in iterable:
        initial = x if initial is nothing else f(initial, x)
    if initial is nothing:
        raise TypeError("reduce: there are no items, and no initial value is given")
    return initial

def wraps(wrapped):
    "A decorator that changes nothing."
    return lambda f: f

# json

def dumps(x, *, indent=None, separators=None, sort_keys=False, ensure_ascii=True, default=None):
    "The JSON text of a value."
    comma, colon = separators or (", " if indent is None else ",", ": ")
    unit = " " * indent if isinstance(indent, int) else indent
    def escape(c):
        n = ord(c)
        if c in '"\\\b\f\n\r\t':
            return "\\" + '"\\bfnrt'['"\\\b\f\n\r\t'.index(c)]
        if n > 0xFFFF and ensure_ascii:
            return "\\u%04x\\u%04x" % (0xD7C0 + (n >> 10), 0xDC00 + (n & 0x3FF))
        return "\\u%04x" % n if n < 32 or n > 126 and ensure_ascii else c
    def write(x, depth):
        if depth > 1000:
            raise RecursionError("json.dumps: the value contains itself or is nested more than 1,000 deep")
        if isinstance(x, str):
            return '"' + (x if x.isascii() and x.isalnum() else "".join([escape(c) for c in x])) + '"'
        if x is None or isinstance(x, (int, float)):
            words = {"None": "null", "True": "true", "False": "false", "nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
            return words.get(str(x), str(x))
        if isinstance(x, dict):
            if not all(k is None or isinstance(k, (str, int, float)) for k in x):
                raise TypeError("json.dumps: a key must be a string or a number: write {str(k): v for k, v in d.items()}")
            keys = sorted(x) if sort_keys else x
            ends, items = "{}", [write(k if isinstance(k, str) else write(k, 0), 0) + colon + write(x[k], depth + 1) for k in keys]
        elif isinstance(x, (list, tuple, "sequence")):
            ends, items = "[]", [write(y, depth + 1) for y in x]
        elif default is not None:
            return write(default(x), depth + 1)
        else:
            raise TypeError(f"json.dumps: JSON has no form for a value of type {type(x)}: give default=str or default=list")
        inner, outer = ("", "") if unit is None or not items else ("\n" + unit * (depth + 1), "\n" + unit * depth)
        return ends[0] + inner + (comma + inner).join(items) + outer + ends[1]
    return write(x, 0)

# statistics

def at_least(n, data):
    data = list(data)
    if len(data) < n:
        raise ValueError(f"want at least {n} data points")
    return data

def like(data, q):
    if any(isinstance(x, float) for x in data):
        return float(q)
    if any(isinstance(x, Fraction) for x in data):
        return q
    return int(q) if q.denominator == 1 else float(q)

def spread(data, lost):
    xs = [Fraction(x) for x in at_least(lost + 1, data)]
    return (sum(x * x for x in xs) - sum(xs) ** 2 / len(xs)) / (len(xs) - lost)

def root(q):
    # A last bit that is odd when the root is inexact makes the one rounding right.
    scale = 2 ** max(0, 120 + q.denominator.bit_length() - q.numerator.bit_length())
    r = isqrt(math.floor(q * scale * scale))
    return (r | (r * r != q * scale * scale)) / scale

def mean(data):
    "The mean, rounded once."
    data = at_least(1, data)
    return like(data, sum(Fraction(x) for x in data) / len(data))

def fmean(data):
    "The mean, as a float."
    data = at_least(1, data)
    return math.fsum(data) / len(data)

def geometric_mean(data):
    "The geometric mean of positive numbers."
    return math.exp(fmean(map(math.log, data)))

def median(data):
    "The middle item, or the mean of the two in the middle."
    data = list(data)
    return median_low(data) if len(data) % 2 else (median_low(data) + median_high(data)) / 2

def median_low(data):
    "The middle item, or the lower of two."
    data = sorted(at_least(1, data))
    return data[(len(data) - 1) // 2]

def median_high(data):
    "The middle item, or the higher of two."
    data = sorted(at_least(1, data))
    return data[len(data) // 2]

def mode(data):
    "The first of the most common items."
    return multimode(at_least(1, data))[0]

def multimode(data):
    "The list of the most common items."
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [x for x in counts if counts[x] == most]

def variance(data):
    "The variance of a sample."
    data = list(data)
    return like(data, spread(data, 1))

def pvariance(data):
    "The variance of a population."
    data = list(data)
    return like(data, spread(data, 0))

def stdev(data):
    "The standard deviation of a sample."
    return root(spread(data, 1))

def pstdev(data):
    "The standard deviation of a population."
    return root(spread(data, 0))

def covariance(x, y):
    "The covariance of a sample of pairs."
    x, y = [Fraction(a) for a in at_least(2, x)], [Fraction(b) for b in y]
    return float((sum(a * b for a, b in zip(x, y, strict=True)) - sum(x) * sum(y) / len(x)) / (len(x) - 1))

def correlation(x, y):
    "Pearson's correlation coefficient."
    x, y = list(x), list(y)
    return covariance(x, y) / root(spread(x, 1) * spread(y, 1))

def quantiles(data, *, n=4):
    "The n - 1 points that cut a sample into equally likely parts."
    data = sorted(at_least(2, data))
    cuts = []
    for i in range(1, n):
        j = min(max(i * (len(data) + 1) // n, 1), len(data) - 1)
        past = i * (len(data) + 1) - j * n
        cuts.append((data[j - 1] * (n - past) + data[j] * past) / n)
    return cuts
