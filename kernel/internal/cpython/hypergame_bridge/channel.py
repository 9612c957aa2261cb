"""Frames on the pipe, and interrupts."""

from __future__ import annotations

import struct
import threading
from typing import BinaryIO

# The kinds of frame, as in process.go.
REQUEST, REPLY, RAISE, CANCEL, STDOUT, STDERR = range(6)

LENGTH = struct.Struct("<q")


class Pipe:
    "Both directions of the pipe to the kernel. Any thread may write."

    incoming: BinaryIO
    outgoing: BinaryIO
    lock = threading.RLock()

    def read(self) -> bytes:
        "The next frame. It raises EOFError once the kernel has gone."
        length = self.incoming.read(LENGTH.size)
        if len(length) < LENGTH.size:
            raise EOFError("the kernel has gone")
        return self.incoming.read(LENGTH.unpack(length)[0])

    def write(self, kind: int, *parts: bytes) -> None:
        frame = b"".join([LENGTH.pack(1 + sum(map(len, parts))), bytes([kind]), *parts])
        with self.lock:
            self.outgoing.write(frame)
            self.outgoing.flush()


class Interrupts:
    """Lets SIGINT stop a library's code, but never the server's.

    A signal may come before the request that it is meant for has been read, or after that has been
    answered. So each frame says how many were sent before it, and only later ones count.
    """

    allowed = False
    received = 0
    handled = 0

    def on_signal(self, number: int, frame: object) -> None:
        self.received += 1
        self.allow(self.allowed)

    def allow(self, allowed: bool) -> None:
        "Says whether KeyboardInterrupt may be raised from now on, and raises one that has been waiting."
        self.allowed = allowed
        if allowed and self.received > self.handled:
            self.allowed = False
            self.handled = self.received
            raise KeyboardInterrupt

    def forbid(self) -> bool:
        "Holds interrupts back, and returns whether they were allowed."
        allowed, self.allowed = self.allowed, False
        return allowed

    def skip_to(self, sent: int) -> None:
        self.handled = max(self.handled, sent)
        self.received = max(self.received, sent)


pipe = Pipe()
interrupts = Interrupts()
