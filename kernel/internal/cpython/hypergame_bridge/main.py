"""Starts the server."""

from __future__ import annotations

import signal
from typing import BinaryIO

from . import ambient, conversation, operations  # noqa: F401 (the last defines operations by being imported)
from .channel import interrupts, pipe


def main(incoming: BinaryIO, outgoing: BinaryIO) -> None:
    pipe.incoming = incoming
    pipe.outgoing = outgoing
    signal.signal(signal.SIGINT, interrupts.on_signal)
    ambient.install()
    conversation.serve()
