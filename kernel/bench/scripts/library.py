import array
from os.path import isabs
from re import sub

ints = list(range(1_000_000))
packed = array.array("q", ints)
work = {
    "calls": lambda: [isabs("a") for _ in range(10_000)],
    "methods": lambda: [packed.index(0) for _ in range(10_000)],
    "callbacks": lambda: sub("a", lambda match: "b", "a" * 10_000),
    "there": lambda: array.array("q", ints),
    "back": lambda: packed.tolist(),
}["{{work}}"]
began = clock()
work()
print("seconds", clock() - began)
