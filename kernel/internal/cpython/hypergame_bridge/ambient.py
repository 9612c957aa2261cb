"""State that both processes must agree on: output, the working directory, the environment and random numbers.

For a rule or a sweep's function, the kernel is also told of the files that are read and of
NumPy's random numbers, since stored results must not depend on those unseen.
"""

from __future__ import annotations

import contextlib
import functools
import io
import os
import random
import site
import sys
import threading
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any

from .channel import STDERR, STDOUT, interrupts, pipe
from .conversation import ask_directly, state, synchronizers, watchers


def install() -> None:
    os.environ["MPLBACKEND"] = "module://hypergame_bridge.backend"
    sys.stdout = Output(STDOUT)
    sys.stderr = Output(STDERR)
    warnings.formatwarning = without_own_place(warnings.formatwarning)
    for name in ("chdir", "fchdir"):
        repeat_in_kernel(name, lambda *_, **__: ("chdir", os.getcwd()))
    for name in ("putenv", "unsetenv"):
        repeat_in_kernel(name, lambda *args: ("setenv", *map(os.fsdecode, args)))
    share_module_random()
    synchronizers.extend([give_back_generators, numpy_watch.report])
    watchers.extend([watch_files, numpy_watch.start])


class Output(io.TextIOBase):
    "The text under the cell."

    encoding = "utf-8"

    def __init__(self, kind: int) -> None:
        self.kind = kind

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2  # which the kernel shows too

    def write(self, text: str) -> int:
        data = str.encode(text, errors="backslashreplace")
        if not state.thread:
            os.write(2, data)
        elif threading.get_ident() != state.thread:
            pipe.write(self.kind, data)
        else:
            allowed = interrupts.forbid()
            pipe.write(self.kind, data)
            interrupts.allow(allowed)
        return len(text)


def without_own_place(format_warning: Callable[..., str]) -> Callable[..., str]:
    "A warning that blames its caller would name a line of the server."

    def format_own(message: Any, category: type, filename: str, lineno: int, line: str | None = None) -> str:
        if filename.startswith("<hypergame_bridge"):
            return f"{category.__name__}: {message}\n"
        return format_warning(message, category, filename, lineno, line)

    return format_own


def repeat_in_kernel(name: str, request: Callable[..., tuple[str, ...]]) -> None:
    "Has a function of os, if this system has it, also make a request."
    original = getattr(os, name, None)
    if original is None:
        return

    @functools.wraps(original)
    def both(*args: Any, **keywords: Any) -> None:
        original(*args, **keywords)
        if state.can_ask():
            ask_directly(*request(*args, **keywords))

    setattr(os, name, both)


class SharedGenerator(random.Random):
    "One of the kernel's generators. It borrows the state at its first draw, until the kernel next runs code of a cell."

    is_module = False

    def __init__(self) -> None:
        self.gauss_next = None

    def in_kernel(self, method: str, *args: Any) -> Any:
        if self.is_module:
            return ask_directly("member", "random", method, *args)
        return ask_directly("method", self, method, (), *args)

    def borrow(self) -> None:
        if self in borrowed or not state.can_ask():
            return
        super().setstate(self.in_kernel("getstate"))
        self.in_kernel("random")  # so that the kernel knows of a draw, which the state that is given back undoes
        borrowed.append(self)

    def give_back(self) -> None:
        self.in_kernel("setstate", super().getstate())

    def seed(self, a: Any = None, version: int = 2) -> None:
        if state.can_ask():
            self.in_kernel("seed", None if a is None else 0)  # so that the kernel knows of a seed
            self.borrow()
        super().seed(a, version)

    def random(self) -> float:
        self.borrow()
        return super().random()

    def getrandbits(self, k: int) -> int:
        self.borrow()
        return super().getrandbits(k)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        self.borrow()
        return super().gauss(mu, sigma)

    def getstate(self) -> Any:
        self.borrow()
        return super().getstate()

    def setstate(self, state: Any) -> None:
        self.borrow()
        super().setstate(state)

    def __reduce__(self) -> Any:
        return random.Random, (), self.getstate()


borrowed: list[SharedGenerator] = []


def give_back_generators() -> None:
    while borrowed:
        borrowed.pop().give_back()


def share_module_random() -> None:
    "Makes the functions of random draw from the kernel's module of that name."
    members = vars(random)
    shared = SharedGenerator()
    shared.is_module = True
    for name in random.__all__:
        if getattr(members[name], "__self__", None) is members["_inst"]:
            members[name] = getattr(shared, name)
    members["_inst"] = shared
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: random.Random.seed(shared))

    def urandom(size: int) -> bytes:  # from which NumPy seeds a generator that is given no seed
        if is_watched():
            ask_directly("draw", False)
        return os.urandom(size)

    members["_urandom"] = urandom


def is_watched() -> bool:
    "Whether a rule or a sweep's function is running, other than to import something."
    if not state.watched or not state.can_ask():
        return False
    frame: FrameType | None = sys._getframe()
    while frame is not None and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is None


class NumpyWatch:
    "Tells the kernel of draws from NumPy's global generator."

    known: Any = None  # its state when it was last looked at

    def look(self) -> Any:
        get_state = getattr(sys.modules.get("numpy.random"), "get_state", None)
        if get_state is None:
            return None
        now = get_state(legacy=False)
        if now["bit_generator"] != "MT19937":
            return None, repr(now)
        return now["state"]["pos"], now["state"]["key"].tobytes(), now["has_gauss"]

    def start(self) -> None:
        "Comes before a watched request."
        self.known = self.known or self.look()

    def after_call(self, function: Any) -> None:
        if state.watched and function is getattr(sys.modules.get("numpy.random"), "seed", None):
            self.known = self.look()
            ask_directly("seed")

    def report(self) -> None:
        if not state.watched:
            self.known = None
            return
        before, self.known = self.known, self.look()
        is_new = before is None and self.known is not None and self.known[0] in (623, 624)  # as it is after its import
        if before != self.known and not is_new:
            ask_directly("draw", True)


numpy_watch = NumpyWatch()


@functools.cache
def watch_files() -> None:
    "Has the kernel told of each file or folder that is read, other than those of the system and of libraries."
    installed = {sys.prefix, sys.base_prefix} - {"/", "/usr", "/usr/local"}
    installed |= {os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages(), "/dev", "/proc", "/sys", "/usr/share"}
    ignored = tuple(os.path.join(folder, "") for folder in installed)

    def audit(event: str, args: tuple[Any, ...]) -> None:
        reads = event in ("os.listdir", "os.scandir", "sqlite3.connect") or event == "open" and not args[2] & (os.O_WRONLY | os.O_CREAT)
        if not reads or isinstance(args[0], int) or not is_watched():
            return
        with contextlib.suppress(TypeError):  # the function itself will refuse such a path
            path = os.fsdecode(args[0] or ".")
            if path != ":memory:" and not path.endswith(".py") and not os.path.abspath(path).startswith(ignored):
                ask_directly("read", path)

    sys.addaudithook(audit)
