with open("two.g6", "w") as file:
    file.write("A_\nBw\n")
[(len(H), H.move_count, str(value(snort(H)))) for H in read("two.g6")]
# => [(2, 2, '+-1'), (3, 6, '+-2')]
# %%
table([(0, 1), (2, 1)]).save("pairs.csv")
read("pairs.csv", header=False).moves, read("pairs.csv", header=True).moves
# => ([(0, 1), (2, 1)], [(2, 1)])
read("pairs.csv") ### "give header=True"
# %%
write(subtraction([1, 2])(4), "heaps.adjlist")
G = read("heaps.adjlist")
G.move_count, sorted(solve(G).lose)
# => (7, [0, 3])
# %%
# A board as copied from a typeset page.
str(value(toads_and_frogs("TFT□TFF"))), toads_and_frogs("T□F").position
# => ('^', 't.f')
