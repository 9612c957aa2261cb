"""Answers the kernel's requests, and makes requests of it. Each side serves the other while it waits."""

from __future__ import annotations

import io
import linecache
import os
import pickle
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any, TypeVar

from . import links, results
from .channel import CANCEL, RAISE, REPLY, REQUEST, interrupts, pipe
from .links import Link

# The start of a frame from the kernel: its kind, whether it is watched, how many interrupts have
# been sent, the most bytes that a result may take, and the first and the count of its new links.
HEADER = struct.Struct("<B?qqqq")

# The start of a frame to the kernel: how many links are released, and the length of the changes.
SIZES = struct.Struct("<qq")

# How many more calls may nest within a request to the kernel, so that the server never hits the limit.
HEADROOM = 60

F = TypeVar("F", bound=Callable[..., Any])

operations: dict[str, Callable[..., Any]] = {}

# What must be done before the kernel runs code of a cell.
synchronizers: list[Callable[[], None]] = []

# What must be done before a request from a rule or a sweep's function.
watchers: list[Callable[[], None]] = []


def operation(function: F) -> F:
    "Lets the kernel ask for a function by its name, which may end in an underscore here."
    operations[function.__name__.rstrip("_")] = function
    return function


class State:
    thread = threading.get_ident()  # the one that serves, or 0 in a fork
    depth = 0  # of the requests in progress
    watched = False  # whether one of those comes from a rule or a sweep's function
    callbacks = 0  # how often the cell's code has been called
    max_result = 0  # bytes

    def __init__(self) -> None:
        self.arguments: list[Link] = []  # of the requests in progress, where they are cheap to compare
        self.raised: list[BaseException] = []  # by the cell's code, during the requests in progress

    def can_ask(self) -> bool:
        return self.depth > 0 and threading.get_ident() == self.thread


state = State()


def serve() -> None:
    "Answers requests until the kernel has gone."
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: setattr(state, "thread", 0))
    try:
        while True:
            answer(pipe.read())
    except (EOFError, BrokenPipeError):
        state.thread = 0


def answer(frame: bytes) -> None:
    arguments: list[Link] = []
    outer = state.watched
    state.watched = outer or HEADER.unpack_from(frame)[1]
    state.depth += 1
    earlier = len(state.raised)
    try:
        kind, box = REPLY, perform(load(frame, arguments), arguments)
    except BaseException as error:
        kind, box = RAISE, [failure(error)]
    while len(state.raised) > earlier:  # a traceback keeps the library's variables, which would make the result look shared
        state.raised.pop().__traceback__ = None
    try:
        body = dump(box)
    except Exception as error:
        kind, body = RAISE, dump([failure(error)])
    box.clear()
    send(kind, body, arguments)
    if arguments:
        links.remember(arguments)
    state.depth -= 1
    state.watched = outer


def perform(request: tuple[Any, ...], arguments: list[Link]) -> list[Any]:
    "The result of a request, in a box for dump."
    if len(links.by_number) - len(arguments) > links.reviews.due_at and state.depth == 1:
        links.reviews.run()
    if state.watched:
        for watcher in watchers:
            watcher()
    are_cheap = not arguments or links.are_cheap(arguments)
    others = len(state.arguments)
    callbacks = state.callbacks
    if are_cheap:
        state.arguments += arguments
    for link in arguments:
        link.requests += 1
    try:
        interrupts.allow(True)
        box = [operations[request[0]](*request[1:])]
    finally:
        interrupts.allowed = False
        del state.arguments[others:]
        for link in arguments:
            link.requests -= 1
        synchronize()
    if not are_cheap and state.callbacks != callbacks:  # which were not shown the changes so far
        links.refuse_changes(links.unwatched(arguments))
    return box


def synchronize() -> None:
    for synchronizer in synchronizers:
        synchronizer()


def failure(error: BaseException) -> tuple[Any, ...]:
    "An exception with the library's frames, the innermost first. It loses its traceback, which would keep the arguments."
    frames = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        path = frame.f_code.co_filename
        if not path.startswith(("<hypergame_bridge", "<frozen importlib")):
            frames.append((path, line or 0, frame.f_code.co_name, linecache.getline(path, line or 0).strip()))
    error.__traceback__ = None
    return error, tuple(reversed(frames))


def ask(*request: Any) -> Any:
    "Has the kernel do something that may run code of a cell."
    if state.can_ask():
        synchronize()
        state.callbacks += 1
    return ask_directly(*request)


def ask_directly(*request: Any) -> Any:
    if not state.can_ask():
        raise RuntimeError("a cell's functions and objects cannot be used from another thread or process: for work on all cores use sweep")
    allowed = interrupts.forbid()
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + HEADROOM)
    try:
        send(REQUEST, dump([request]), [])
        while (frame := pipe.read())[0] == REQUEST:
            answer(frame)
        arrived: list[Link] = []
        box = [load(frame, arrived)]
        if arrived:
            links.remember(arrived)
    finally:
        sys.setrecursionlimit(limit)
        interrupts.allow(allowed)
    if frame[0] == RAISE:
        state.raised.append(box[0])
        raise box.pop()
    return box.pop()


def dump(box: list[Any]) -> bytes:
    body = results.dump(box)
    if len(body) > state.max_result:
        raise MemoryError(f"a library's result of {len(body):,} bytes does not fit in the memory budget")
    return body


def send(kind: int, body: bytes, arguments: list[Link]) -> None:
    "Sends a message, with what has become of its request's arguments and of the links that are compared each time."
    changes = b""
    due = [*arguments, *state.arguments, *links.recent.values(), *links.volatile.values()]
    if due:
        box: list[Any] = [links.take_changes(due)]
        if box[0]:
            changes = results.dump(box)
        box.clear()
        links.release_unused(due)
    released = struct.pack(f"<{len(links.released)}q", *links.released)
    sizes = SIZES.pack(len(links.released), len(changes))
    links.released.clear()
    pipe.write(kind, sizes, released, changes, body)


class Unpickler(pickle.Unpickler):
    known: list[Link]

    def persistent_load(self, number: int) -> Any:
        "A proxy's object, or for a negative number a link's."
        if number > 0:
            return results.proxied.objects[number]
        link = links.by_number[-number]
        self.known.append(link)
        return link.value


def load(frame: bytes, arrived: list[Link]) -> Any:
    "The message in a frame. The links that it leads to are added to arrived."
    kind, _, sent, state.max_result, first, count = HEADER.unpack_from(frame)
    interrupts.skip_to(sent)
    if kind == CANCEL:
        raise KeyboardInterrupt
    stream = io.BytesIO(frame)
    stream.seek(HEADER.size)
    unpickler = Unpickler(stream)
    known: list[Link] = []
    unpickler.known = known
    try:
        refills, message, new, dropped = unpickler.load()
    except BaseException:
        links.released.extend(number for number in range(first, first + count) if number not in links.by_number)
        raise
    for number, times in dropped:
        results.proxied.drop(number, times)
    if known:
        arrived += links.within(known)
    suspects = links.unwatched(arrived) if arrived else []
    for number, value in enumerate(new, first):
        arrived.append(links.add(number, value))
    for number, items in refills:
        link = links.by_number[number]
        if link.has_changed():
            suspects.append(link)
        else:
            link.refill(items)
    if suspects:
        links.refuse_changes(suspects)
    return message
