"""The program on CPython's command line. It takes the pipe, and loads the server from it."""

from __future__ import annotations

import sys

sys.path[:] = filter(None, sys.path)  # so that a file beside the notebook hides no module from the server

import importlib.util  # noqa: E402
import json  # noqa: E402
import os  # noqa: E402
from typing import Any  # noqa: E402

# The pipe leaves descriptors 0 and 1, which C code and subprocesses use.
incoming = os.fdopen(os.dup(0), "rb")
outgoing = os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
outgoing.write(b"\0")  # which ends whatever a wrapper script has printed
outgoing.flush()

sources: dict[str, str] = json.loads(incoming.readline())


class Importer:
    "Finds and loads the modules in sources."

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        loader: Any = self
        return importlib.util.spec_from_loader(name, loader, is_package="." not in name) if name in sources else None

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        exec(compile(sources[module.__name__], f"<{module.__name__}>", "exec"), vars(module))


sys.meta_path.insert(0, Importer())
importlib.import_module("hypergame_bridge.main").main(incoming, outgoing)
