star1, zero = game("*"), game(0)
twice = star1 + star1

# * + * is 0 among dicots and nowhere else, and 1 - 1 is 0 among dead-ending games.
check([compare(twice, 0, misere=u) for u in ["dicot", "dead-ending", "all"]] == ["=", "||", "||"])
check([compare(game(1) - game(1), 0, misere=u) for u in ["dead-ending", "all"]] == ["=", "||"])
check(compare(game("{0,*|*}"), 0, misere="dicot") == ">" and compare(0, game("{0,*|*}"), misere="dicot") == "<")
check(compare(nim(1, 1), 0, misere=True) == "=" and compare(game("^"), 0) == ">")

# Notation is the form that is written.
check(str(misere_form(game("{*|*}"), universe="dicot")) == "0" and str(misere_form(game("{*|*}"), universe="all")) == "{*|*}")
check(compare(game("1*"), game("1 + *"), misere="all") != "=")

days = [games_born(day, misere="dicot") for day in range(4)]
check([len(forms) for forms in days] == [1, 2, 9, 1268] and len(set(days[3])) == 1268)
check(all(misere_form(game(str(g)), universe="dicot") == g for g in days[3]) and days[2][5] in days[3])
check([len(games_born(2, misere=u)) for u in ["dead-ending", "all"]] == [196, 256])

def left_wins(g, first):
    return outcome(g, first, misere=True) == ("win" if first == "L" else "lose")

for universe, games in [("dicot", days[3][::97]), ("dead-ending", [domineering(2, n) for n in range(1, 5)]), ("all", [game(1), star1, game("^")])]:
    for g in games:
        for h in games:
            z = distinguish(g, h, misere=universe)
            check((z is None) == (compare(g, h, misere=universe) in ">="))
            if z is not None:
                misere_form(z, universe=universe)  # which refuses an outsider
                check(any(left_wins(h + z, first) and not left_wins(g + z, first) for first in "LR"))

def refusal(question):
    try:
        question()
    except (ValueError, TypeError) as error:
        return str(error)

check("is no dicot" in refusal(lambda: compare(domineering(2, 2), 0, misere="dicot")))
check("has a cycle" in refusal(lambda: misere_form(game("on"), universe="all")))
check('"dead-ending"' in refusal(lambda: compare(0, 0, misere="dead ending")))
check("name the universe" in refusal(lambda: games_born(2, misere=True)))
check("dicot" in refusal(lambda: compare(game("^"), 0, misere=True)))
check('compare(g, h, misere="dicot")' in refusal(lambda: days[2][3] >= days[2][0]))
