start = clock()
values = nim_values({{rules}}, 1 << 20)
print("seconds", clock() - start)

# The sum, the greatest value and its heap, from the output of github.com/tczajka/octal-games and another program.
check((sum(values), max(values), values.index(max(values))) == ({{published}}))
