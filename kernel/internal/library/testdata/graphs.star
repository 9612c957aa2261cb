G = graph({"a": ["b", "c", "b"], "d": ["a"]})
(G.positions, G.moves, len(G), G.move_count, G.impartial, "c" in G, "z" in G)
# => (["a", "b", "c", "d"], [("a", "b"), ("a", "c"), ("d", "a")], 4, 3, True, True, False)
