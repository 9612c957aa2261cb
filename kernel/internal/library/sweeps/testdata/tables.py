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
