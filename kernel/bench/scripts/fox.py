start = clock()
v = value(fox_and_geese([(8, 2), (8, 4), (8, 6), (8, 8)], (1, 5)))
print("seconds", clock() - start)
check(v == game("2over"))
