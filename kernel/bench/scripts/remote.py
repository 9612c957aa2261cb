start = clock()
v = compare(game("^[2]"), game("*5000"))
print("seconds", clock() - start)
check(v == ">")
