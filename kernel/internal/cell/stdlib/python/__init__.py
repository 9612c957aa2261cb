"""The modules that a cell can import, as far as they are written in Python.

Each starts with the globals that module.go lists for it, and finds the other
primitives in _primitives. What a module imports or keeps to itself has a name
that starts with an underscore. No module may change a list or a dict of its own
after it has loaded: rules that reach one would take that for an edit.

This file makes the folder a package, so that mypy tells these from CPython's.
"""
