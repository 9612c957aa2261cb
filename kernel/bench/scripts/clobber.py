start = clock()
v = atomic_weight(clobber("xoxo|oxox|xoxo"))
print("seconds", clock() - start)
check(v == 0)
