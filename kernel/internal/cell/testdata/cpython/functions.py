import ast
import contextlib
import io
import string
import sys
import time
from collections import Counter, OrderedDict, defaultdict
from fractions import Fraction


def fails(*attempts):
    names = []
    for attempt in attempts:
        try:
            names.append(attempt())
        except Exception as e:
            names.append(type(e).__name__)
    print(names)


numerals = ["1_0", " -7\n", "+0", "007", "0_0", "0x1F", "0x_f", "0b2", "0o17", "_1", "1_", "1__0", "- 1", "", "1.", ".5e1", "1e", "1_.0", "١٢", "-nan", "Infinity", "1/3", "1e400", "0x1p3"]
for convert in (int, lambda s: int(s, 0), lambda s: int(s, 16), float, lambda s: Fraction(s) < 2, lambda s: int(s.encode())):
    fails(*[lambda s=s: convert(s) for s in numerals])


class Seven:
    def __index__(self):
        return 7


class Half:
    def __float__(self):
        return 0.5

    def __round__(self, *digits):
        return digits

    def __int__(self):
        return 3

    def __pow__(self, *others):
        return others


fails(lambda: int(Seven()), lambda: hex(Seven()), lambda: chr(Seven()), lambda: float(Seven()), lambda: bytes(Seven()), lambda: round(Seven()), lambda: int(1, 2), lambda: int("1", 1))
fails(lambda: int(Half()), lambda: round(Half()), lambda: round(Half(), 2), lambda: pow(Half(), 2, 3), lambda: hex(Half()), lambda: chr(-1), lambda: ord("ab"), lambda: ord(b"a"), lambda: max(), lambda: max(1, 2, default=3))
print(dict(pairs=1), Counter(items=2), defaultdict(factory=1), OrderedDict.fromkeys("ab"), +Counter(a=1, b=-1), -Counter(a=1, b=-1), slice(3), ascii("é∞"), list(iter([3, 2, 1].pop, 3)))
Made = type("Made", (Seven,), {"size": 2})
made = Made()
setattr(made, "a", 1)
setattr(made, "b", 2)
delattr(made, "a")
print(Made, vars(made), [name for name in dir(made) if name[0] != "_"], issubclass(Made, (int, Seven)), len({id(x) for x in (1, 1.0, True, -1, -2, "1", b"1", (), made, None)}))

print("a=b=c".partition("="), "a=b=c".rpartition("="), "a".partition("="), "a\r\nb\rc\n\nd\x0c".splitlines(True), "a\n\nb\n".splitlines(), "they're ß 2b".title(), "Ab Cd".istitle())
print("abc".removeprefix("ab"), "abc".removesuffix(""), "a\tbc\n\td".expandtabs(4), "a1_".isidentifier(), "{a:>{w}}{{b}}".format_map({"a": 1, "w": 3}), "abc".translate(str.maketrans("ab", "ba", "c")))
print((258).to_bytes(2, "little"), (-1).to_bytes(signed=True), int.from_bytes(b"\xff\x00", signed=True), (3).real, 2.5.imag, 0.1.hex(), 5e-324.hex(), float.fromhex("-0x1.8p1"), 2.5.__round__(), Fraction(7, 2).__floor__())
print(bytes("é", "utf-8"), str(b"\xc3\xa9", "utf-8"), b"a\xe9 b\xa0".upper().split(), b"-".join([b"a", b"b"]), b"abc".find(99), bytes.fromhex("01 ff").hex(":"), b"ab".startswith((b"x", b"a")))
sieve = bytearray([1]) * 12
sieve[:2] = bytes(2)
sieve[4::2] = bytes(4)
sieve += b"a"
print(sieve, sieve[2], sieve[2:4], sum(sieve), sieve.count(1), sieve == bytes(sieve), b"x" + sieve[-1:], sieve.pop(), type(sieve), bytearray(b"a b").split())
fails(lambda: sieve.append(256), lambda: hash(sieve), lambda: bytes("a"), lambda: bytes(-1), lambda: b"a".split("a"), lambda: (256).to_bytes(), lambda: "a".partition(""))

with open("lines.txt", "w") as f:
    print("é", 2, sep=None, end="\r\n", file=f)
    print(f.write("b\rc"), f.writelines(["\n", "d"]))
open("lines.txt", "a").write("e")
with open("lines.txt", encoding="utf-8") as g:
    print(g.read(1), g.tell(), repr(g.readline()), list(g), repr(g.read()), g.seek(0), g.readlines()[-1], g.name, g.mode)
print(f.closed, open("lines.txt", newline="").readlines())
fails(g.read, lambda: open("none.txt"), lambda: open("lines.txt", "x"), lambda: open("."), lambda: open("lines.txt", "q"))


@contextlib.contextmanager
def tagged(name):
    print("enter", name)
    try:
        yield name * 2
    except KeyError:
        print("caught")
    finally:
        print("leave", name)


with contextlib.redirect_stdout(io.StringIO()) as captured, contextlib.suppress(ZeroDivisionError), tagged("a") as tag, contextlib.ExitStack() as stack:
    stack.callback(sys.stdout.write, "last\n")
    print(tag, stack.enter_context(tagged("b")))
    1 / 0
with tagged("c"):
    {}[1]
print(repr(captured.getvalue()), tagged("d")(len)("xy"), list(io.StringIO("a\nb")))

fails(*[lambda s=s: ast.literal_eval(s) for s in [" {1: (-2, [+3.5]), 'a': {None}}", "set()", "1, b'a'", "f(1)", "1 + 2", "x", "[1", "", "{[]: 1}", "a = 1"]])
fails(lambda: b"\x41" in sieve, lambda: bytearray(b"b") in b"abc", lambda: "%d" % Half(), lambda: str(OSError(2, "gone")), lambda: OSError("gone").errno, lambda: super(Made, made))
try:
    open("none.txt")
except OSError as e:
    print(e.errno)
sys.setrecursionlimit(5000)
start = time.perf_counter()
time.sleep(0.002)
print(sys.getrecursionlimit(), sys.maxsize, sys.float_info, sys.version_info >= (3, 10), time.perf_counter() - start >= 0.002, time.process_time() > 0, time.time() > 1e9, repr(string.printable), string.capwords("a  bC"))
