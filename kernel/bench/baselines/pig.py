"""Times the value iteration of programs/pig.py, to the goal in the first argument."""

import contextlib
import io
import pathlib
import runpy
import sys
import time


def main() -> None:
    with contextlib.redirect_stdout(io.StringIO()):  # the program prints its own answer
        program = runpy.run_path(str(pathlib.Path(__file__).parent.parent / "programs" / "pig.py"))
    began = time.perf_counter()
    print(f"{program['pig'](int(sys.argv[1])):.6f}")
    print("seconds", time.perf_counter() - began)


if __name__ == "__main__":
    main()
