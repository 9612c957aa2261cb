start = clock()
results = [{{each}} for g in hypergames(3)]
print("seconds", clock() - start)
assert {{count}}
