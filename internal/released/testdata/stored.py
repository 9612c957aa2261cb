for name in ["impartial.hgame", "impartial.json", "impartial.json.gz"]:
    G = read("stored/" + name)
    print(G.positions, G.moves)
for extension in ["hgame", "csv", "tsv", "txt", "dot", "json"]:
    H = read("stored/partizan." + extension)
    print(H.positions, H.moves)
for name in ["solution", "misere", "turns"]:
    s = read("stored/" + name + ".hgame")
    print([(p, s[p], s.depth(p)) for p in s.graph.positions])
print(list(solve(read("stored/parity.pg")).even))
print(list(holds(read("stored/system.aut"), "<coin . give|take>true")))
print(read_table("stored/table.csv"))
print([(row["function"], row["item"], row["result"]) for row in read("stored/sweep")])
