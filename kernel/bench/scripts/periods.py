# Preperiods and periods from github.com/tczajka/octal-games, a recomputation of Flammenkamp's table.
published = {
    "0.356": (7315, 142), "0.165": (5181, 1550), "0.127": (46578, 4), "0.16": (105351, 149459),
    "0.56": (326640, 144), "0.376": (2268248, 4), "0.354": (10061916, 1180),
}
start = clock()
for code, want in published.items():
    p = period(octal(code), limit=1 << 25)
    check((p.preperiod, p.period) == want, code)
print("seconds", clock() - start)
