"""The operators as functions. In Python, they are compiled with a rule."""

import _primitives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_abs: Any = abs


def add(a: Any, b: Any) -> Any:
    return a + b


def sub(a: Any, b: Any) -> Any:
    return a - b


def mul(a: Any, b: Any) -> Any:
    return a * b


def truediv(a: Any, b: Any) -> Any:
    return a / b


def floordiv(a: Any, b: Any) -> Any:
    return a // b


def mod(a: Any, b: Any) -> Any:
    return a % b


def pow(a: Any, b: Any) -> Any:
    return a ** b


def matmul(a: Any, b: Any) -> Any:
    return a @ b


def and_(a: Any, b: Any) -> Any:
    return a & b


def or_(a: Any, b: Any) -> Any:
    return a | b


def xor(a: Any, b: Any) -> Any:
    return a ^ b


def lshift(a: Any, b: Any) -> Any:
    return a << b


def rshift(a: Any, b: Any) -> Any:
    return a >> b


def lt(a: Any, b: Any) -> Any:
    return a < b


def le(a: Any, b: Any) -> Any:
    return a <= b


def eq(a: Any, b: Any) -> Any:
    return a == b


def ne(a: Any, b: Any) -> Any:
    return a != b


def ge(a: Any, b: Any) -> Any:
    return a >= b


def gt(a: Any, b: Any) -> Any:
    return a > b


def is_(a: Any, b: Any) -> Any:
    return a is b


def is_not(a: Any, b: Any) -> Any:
    return a is not b


def concat(a: Any, b: Any) -> Any:
    return a + b


def neg(a: Any) -> Any:
    return -a


def pos(a: Any) -> Any:
    return +a


def invert(a: Any) -> Any:
    return ~a


def not_(a: Any) -> Any:
    return not a


def truth(a: Any) -> Any:
    return bool(a)


def abs(a: Any) -> Any:
    return _abs(a)


def index(a: Any) -> Any:
    return _primitives.index(a)


def is_none(a: Any) -> Any:
    return a is None


def is_not_none(a: Any) -> Any:
    return a is not None


def iadd(a: Any, b: Any) -> Any:
    a += b
    return a


def isub(a: Any, b: Any) -> Any:
    a -= b
    return a


def imul(a: Any, b: Any) -> Any:
    a *= b
    return a


def itruediv(a: Any, b: Any) -> Any:
    a /= b
    return a


def ifloordiv(a: Any, b: Any) -> Any:
    a //= b
    return a


def imod(a: Any, b: Any) -> Any:
    a %= b
    return a


def ipow(a: Any, b: Any) -> Any:
    a **= b
    return a


def imatmul(a: Any, b: Any) -> Any:
    a @= b
    return a


def iand(a: Any, b: Any) -> Any:
    a &= b
    return a


def ior(a: Any, b: Any) -> Any:
    a |= b
    return a


def ixor(a: Any, b: Any) -> Any:
    a ^= b
    return a


def ilshift(a: Any, b: Any) -> Any:
    a <<= b
    return a


def irshift(a: Any, b: Any) -> Any:
    a >>= b
    return a


def contains(a: Any, b: Any) -> Any:
    return b in a


def getitem(a: Any, b: Any) -> Any:
    return a[b]


def setitem(a: Any, b: Any, c: Any) -> Any:
    a[b] = c


def delitem(a: Any, b: Any) -> Any:
    del a[b]


def call(f: Any, /, *args: Any, **keywords: Any) -> Any:
    return f(*args, **keywords)


def countOf(a: Any, b: Any) -> Any:
    return list(a).count(b)


def indexOf(a: Any, b: Any) -> Any:
    return list(a).index(b)


inv = invert
__add__, __sub__, __mul__, __and__, __or__, __xor__ = add, sub, mul, and_, or_, xor


def itemgetter(item: Any, /, *more: Any) -> Callable[[Any], Any]:
    "The function that gives x[item], or with several items a tuple of those."
    if not more:
        return lambda x: x[item]
    items = (item, *more)
    return lambda x: tuple([x[i] for i in items])


def attrgetter(name: str, /, *more: str) -> Callable[[Any], Any]:
    "The function that gives an attribute, such as 'a.b', or with several names a tuple of those."
    if more:
        getters = [attrgetter(each) for each in (name, *more)]
        return lambda x: tuple([get(x) for get in getters])
    path = name.split(".")

    def get(x: Any) -> Any:
        for part in path:
            x = getattr(x, part)
        return x

    return get


def methodcaller(name: str, /, *args: Any, **keywords: Any) -> Callable[[Any], Any]:
    "The function that calls a method with these arguments."
    return lambda x: getattr(x, name)(*args, **keywords)
