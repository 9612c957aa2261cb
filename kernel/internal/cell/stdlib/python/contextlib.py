"""Values for the statement with."""

import sys as _sys
from functools import wraps as _wraps

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class AbstractContextManager:
    "A base whose __enter__ gives the value itself."

    def __enter__(self) -> Any:
        return self


class ContextDecorator:
    "A base that lets a context manager decorate a function."

    def _for_call(self) -> Any:
        return self

    def __call__(self, f: Any) -> Any:
        @_wraps(f)
        def within(*args: Any, **keywords: Any) -> Any:
            with self._for_call():
                return f(*args, **keywords)

        return within


class _FromGenerator(ContextDecorator):
    def __init__(self, start: Any) -> None:
        self._start, self._generator = start, start()

    def _for_call(self) -> Any:
        return _FromGenerator(self._start)

    def __enter__(self) -> Any:
        for value in self._generator:
            return value
        raise RuntimeError("the generator of a context manager did not yield")

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        try:
            if error is None:
                next(self._generator)
            else:
                self._generator.throw(error)
        except StopIteration:
            return error is not None
        except BaseException as raised:
            if raised is error or isinstance(error, StopIteration) and isinstance(raised, RuntimeError):
                return False
            raise
        raise RuntimeError("the generator of a context manager yielded twice")


def contextmanager(f: Any) -> Any:
    "Makes a context manager of a generator, whose one yield stands for the body of the with."
    return _wraps(f)(lambda *args, **keywords: _FromGenerator(lambda: f(*args, **keywords)))


class nullcontext:
    "A context manager that does nothing."

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *exception: Any) -> Any:
        pass


class closing(nullcontext):
    "Calls a value's close at the end."

    def __exit__(self, *exception: Any) -> None:
        self.enter_result.close()


class suppress(nullcontext):
    "Ends the body quietly at an error of one of some kinds."

    def __init__(self, *kinds: Any) -> None:
        super().__init__()
        self._kinds = kinds

    def __exit__(self, *exception: Any) -> bool:
        return isinstance(exception[1], self._kinds)


class redirect_stdout:
    "Sends what is printed to a file."

    _stream = "stdout"

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._outer: list[Any] = []

    def __enter__(self) -> Any:
        self._outer.append(_primitives.redirect(_sys, self._stream, self._target))
        return self._target

    def __exit__(self, *exception: Any) -> None:
        _primitives.redirect(_sys, self._stream, self._outer.pop())


class redirect_stderr(redirect_stdout):
    "Sends what is written to sys.stderr to a file."

    _stream = "stderr"


class ExitStack(AbstractContextManager):
    "Any number of context managers, which are left in reverse order."

    def __init__(self) -> None:
        self._exits: list[Any] = []

    def enter_context(self, manager: Any) -> Any:
        leave, value = manager.__exit__, manager.__enter__()
        self._exits.append(leave)
        return value

    def callback(self, f: Any, /, *args: Any, **keywords: Any) -> Any:
        def leave(*exception: Any) -> None:
            f(*args, **keywords)

        self._exits.append(leave)
        return f

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        pending = error
        while self._exits:
            try:
                if self._exits.pop()(None if pending is None else type(pending), pending, None):
                    pending = None
            except BaseException as raised:
                pending = raised
        if pending is not None and pending is not error:
            raise pending
        return pending is None
