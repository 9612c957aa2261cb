start = clock()
Q = misere_quotient(octal("0.35"), 10)
print("seconds", clock() - start)
check(len(Q) == 246)
