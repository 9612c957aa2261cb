rows = [
    {"n": -2, "x": 1.234, "ok": True, "note": "=1+1", "code": "007", "big": 10**30},
    {"n": 1000, "x": float("-inf"), "ok": False, "note": " a, \"b\";\nλ", "code": "100", "big": None},
    {"n": 0, "x": 1e-9, "ok": True, "note": "{1|-1}", "code": "# 1", "big": -5},
]
table(rows).save("rows.csv")
check(repr(read_table("rows.csv")) == repr(rows), read_table("rows.csv"))
table([(1, 2)]).save("bare.csv")
read_table("bare.csv", header=["a", "b"])
# => [{'a': 1, 'b': 2}]
read_table("bare.csv") ### "bare.csv: line 1: this looks like data"
# %%
read_text(".") ### "not an ordinary file"
# %%
read_table("none.csv") ### "FileNotFoundError"
# %%
read_table("bare.csv", header=False), read_table("bare.csv", header=False, types={1: str})
# => ([(1, 2)], [(1, '2')])
table({"xo.": "win", "x.o": "lose"}).save("words.csv")
read_table("words.csv", header=["board", "outcome"])
# => [{'board': 'xo.', 'outcome': 'win'}, {'board': 'x.o', 'outcome': 'lose'}]
read_table("words.csv") ### "line 1: this looks like data, and not a header"
# %%
from fractions import Fraction
table([("0.770", "1,30", game("{1|-1}"), Fraction(-1, 3), 2.0), (None,) * 5], header=list("abcde")).save("mixed.csv")
assert read_text("mixed.csv") == """"a","b",c,d,e
"0.770","1,30",{1|-1},'-1/3,2.0
NA,,,,
"""
# %%
first, second = read_table("mixed.csv", types={"a": float, "c": game, "d": Fraction, "e": int})
first["a"], first["b"], first["c"] == game("+-1"), first["d"], first["e"], set(second.values())
# => (0.77, '1,30', True, Fraction(-1, 3), 2, {None})
read_table("mixed.csv", types={"a": int}) ### "line 2: column 'a': 0.77 is not exactly of the type"
# %%
read_table("mixed.csv", types={"b": game}) ### "line 2: column 'b': .*expected"
# %%
read_table("mixed.csv", types={"z": str}) ### "'z' is not one of the columns"
# %%
read_table("mixed.csv", types={"a": "str"}) ### "TypeError: .*want a type or a function"
