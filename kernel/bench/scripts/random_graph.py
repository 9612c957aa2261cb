G = random_graph({{n}}, {{moves}})
start = clock()
result = {{question}}(G)
print("seconds", clock() - start)
