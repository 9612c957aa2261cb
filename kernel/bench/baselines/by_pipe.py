"""The work of scripts/library.py between two CPythons, with plain messages on a pipe and no proxies."""

import array
import multiprocessing
import os.path
import sys
import time
from typing import Any

MILLION = 1_000_000


def serve(pipe: Any) -> None:
    packed = array.array("q", range(MILLION))
    operations: dict[str, Any] = {
        "calls": os.path.isabs,
        "methods": packed.index,
        "callbacks": lambda _: "b",
        "there": lambda ints: len(array.array("q", ints)),
        "back": lambda _: packed.tolist(),
    }
    pipe.send("ready")
    while True:
        name, argument = pipe.recv()
        pipe.send(operations[name](argument))


def main(work: str) -> None:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=[theirs], daemon=True).start()
    argument = {"calls": "a", "there": list(range(MILLION))}.get(work, 0)
    ours.recv()
    began = time.perf_counter()
    for _ in range(1 if work in ("there", "back") else 10_000):
        ours.send((work, argument))
        ours.recv()
    print("seconds", time.perf_counter() - began)


if __name__ == "__main__":
    main(sys.argv[1])
