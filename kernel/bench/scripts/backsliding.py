g = toads_and_frogs("ttt..fff", backsliding=True)
start = clock()
v = {{question}}
print("seconds", clock() - start)
assert v == game("{on||0|-1/2} & {1/2|0||off}")  # as in the tests of CGSuite
