start = clock()
v = value(amazons("x.....|o....."))
print("seconds", clock() - start)
check(v == -v)  # the board turned over
