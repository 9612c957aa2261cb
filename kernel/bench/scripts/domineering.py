start = clock()
v = value(domineering(5, 5))
print("seconds", clock() - start)
check(v == 0)
