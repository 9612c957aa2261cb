"""Writes the files in written/ with NetworkX, pandas and Graphviz.

A file's name starts with the name of its graph, as in TestWhatOthersWrite.
"""
import json
import os
import subprocess

import networkx as nx
import numpy as np
import pandas as pd

os.chdir(os.path.join(os.path.dirname(os.path.abspath(__file__)), "written"))

ints = nx.DiGraph([(3, 2), (3, 1), (2, 1), (1, 0), (1, 3)])
a, b, c = (1, 2), ("x y", (0,)), (np.int64(-1), np.int64(0))
tuples = nx.DiGraph([(a, b), (b, c), (c, a)])
partizan = nx.MultiDiGraph()
for p, q, player in [("a", "b", "L"), ("a", "b", "R"), ("b", "c", "R"), ("c", "a", "both")]:
    partizan.add_edge(p, q, player=player)

for name, g in [("ints", ints), ("tuples", tuples), ("partizan", partizan)]:
    nx.write_edgelist(g, f"{name}-edgelist.txt")
    nx.to_pandas_edgelist(g).to_csv(f"{name}-pandas.csv")
    with open(f"{name}-nodelink.json", "w") as f:
        json.dump(nx.node_link_data(g), f, default=int)
    nx.nx_pydot.write_dot(g, f"{name}-pydot.dot")

nx.write_edgelist(tuples, "tuples-nodata.csv", data=False, delimiter=",")
nx.write_edgelist(partizan, "partizan-column.txt", data=["player"])
nx.to_pandas_edgelist(partizan, edge_key="key").iloc[:, ::-1].to_csv("partizan-reversed.tsv", sep="\t", index=False)
with open("tuples-links.json", "w") as f:
    json.dump(nx.node_link_data(tuples, edges="links"), f, default=int, sort_keys=True)
pd.DataFrame(list(ints.edges)).to_csv("ints-unnamed.csv")
pd.DataFrame([*ints.edges, (0, None)], columns=["from", "to"]).to_csv("ints-floats.csv", index=False)
np.savetxt("ints-numpy.txt", list(ints.edges), header="source target")
nx.set_edge_attributes(ints, 1.0, "weight")
nx.write_weighted_edgelist(ints, "ints-weighted.txt")
subprocess.run("dot -Tdot tuples-pydot.dot -o tuples-layout.gv".split(), check=True)
subprocess.run("dot -Tcanon partizan-pydot.dot -o partizan-canon.gv".split(), check=True)
