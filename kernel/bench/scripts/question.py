start = clock()
check({{claim}})
print("seconds", clock() - start)
