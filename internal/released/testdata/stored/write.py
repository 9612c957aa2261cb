# The release ran this script here, to make the other files.
G = graph({"a": ["b", (1, "é")], "b": ["a", None], True: [1, 2**70], 1: ["a", "b"]})
H = graph(left={0: [1], 1: [2]}, right={1: [0], 2: [2]})
for extension in ["hgame", "json", "json.gz"]:
    write(G, "impartial." + extension)
for extension in ["hgame", "csv", "tsv", "txt", "dot", "json"]:
    write(H, "partizan." + extension)
write(solve(G), "solution.hgame")
write(solve(nim(1, 2), misere=True), "misere.hgame")
write(solve(H), "turns.hgame")
write(parity_game({0: [1, 2], 1: [0], 2: [0]}, {0: 0, 1: 1, 2: 1}, {0: 1, 1: 3, 2: 2}), "parity.pg")
write(lts([(0, "coin", 1), (1, "tea", 0), (1, "give|take", 2)]), "system.aut")
table([(2, 0.5, "a b"), (3, -1.25, "=c")], header=["n", "share", "name"]).save("table.csv")

def lost(n):
    return outcome(nim(n, 2)) == "lose"

sweep(lost, range(4), folder="sweep")
