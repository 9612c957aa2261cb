{{rule}}
R = ruleset(moves)
began = clock()
print(outcome(R(start)), clock() - began)
