# The values on the right are those that CGSuite 2.2 computes.
def agree(g, text):
    assert g == game(text), f"{value(g)} is not {text}"

agree(atomic_weight(game("{^3*3|^,^*3||vv|||vv*2|v4*||v7*}")), "{-2*|-3*}")
agree(atomic_weight(game("{^3|0||v*|v3}")), "-1/4")
agree(atomic_weight(game("{^4*|0}")), "2*")
agree(heat(game("v4*"), 1/2), "{{5/2|3/2||1|||1/2||||0}|-1/2}")
agree(overheat(game("{^|-3/2}"), game("1*"), 1), "{2|+-1||-2|-3*}")
agree(norton(game("{3|-3^}"), game("^")), "{^5*|||v3||v5*|v9*}")
agree(reduced(game("{6^|5||1v*|||9/4|-3*||-23/4}")), "{6|5||1|||9/4|-3||-23/4}")
agree(ordinal_sum(game("{v*|v6}"), game("^[2]*")), "{v*,{v*|v6},{v*,{v*|v6},{v*,{v*|v6}|v6,{v*|v6}}|v6,{v*|v6}}|v6,{v*|v6}}")
agree(degree(game("{3|1||off}")), "{on||0|off}")
agree(upsum(game("{2over|v[on]||under}"), game("{2over||under|-1}")), "{2over||under|-1v[on]}")
agree(downsum(game("{over|0}"), game("over")), "over")
agree(stops(game("{*,{over|*}|under}"))[0], "0")
agree(amazons("#x.|#..|.o."), "{1|1/4||-2,{0,{0|-1/2}|-3}}")
agree(cram("....#|.....|.....|..#.."), "*8")
agree(snort([(1, 2), (1, 3), (3, 4), (3, 5), (3, 6)]), "+-{4|3}")
agree(hackenbush([(0, 1, "L"), (1, 2, "both"), (2, 3, "R"), (3, 4, "both"), (1, 5, "L"), (5, 6, "R")]), "{3/2,3/2v*|3/2,3/2v*}")
agree(fox_and_geese([(3, 1), (3, 5), (4, 4), (4, 8)], (1, 1)), "{8||3over|off}")
agree(subtraction(left=[2, 4], right=[2, 3])(7), "^*3")
