//go:build unix && jupyter

package e2e

import "testing"

func TestAGraphFromNetworkXIsSolvedAndDrawnWithMatplotlib(t *testing.T) {
	const notebook = "paths.ipynb"
	u := newJupyterUser(t)
	u.writeNotebook(notebook,
		"import matplotlib.pyplot as plt, networkx as nx, pandas as pd",
		`df = pd.DataFrame({"n": range(1, 19)})
df["nim value"] = df.n.map(lambda n: nim_value(node_kayles(nx.path_graph(n))))
print("lost:", df[df["nim value"] == 0].n.tolist())
df.head(3)`,
		`df.plot.bar(x="n", figsize=(7, 2))
plt.title("Node Kayles on a path");`)
	l := u.startLab()
	l.load()
	l.open(notebook)
	l.do("notebook:run-all-cells", true)
	l.shows("lost: [4, 8, 14]") // as in Dawson's chess
	l.Wait(`document.querySelector("` + outputs + ` table.dataframe") !== null`)
	l.showsFigures(1)
	l.Screenshot("libraries")
}
