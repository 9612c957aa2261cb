// Package figures plots what the other subjects compute.
//
// Each plot function has a file, which turns a cell's values into the plain data that
// package viz draws. They share options.go, for keywords such as title, and subject.go,
// which finds the things to plot among the arguments. The result is a [Figure].
package figures

import "hypergame/kernel/internal/cell/bind"

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Figures", Builtins: []bind.Builtin{{
		Signature: `plot(xs, ys=None, *, style="lines", ` + lookKeywords + ", yerr=None, " + AxesKeywords + ")",
		Doc: "Plain lines, or with `style` `\"points\"`, `\"dashed\"`, `\"steps\"`, `\"bars\"` or `\"band\"`. `ys` is a list, a " +
			"function, or a dict that names several; if it is left out, `xs` takes its place against 0, 1, 2, …. A function is " +
			"called at each of `xs`. It is drawn as a smooth curve over their range if they are a pair, such as `[0, 5]`, " +
			"or hold a float, or if it is a `fit`. `yerr` gives error bars or the band: a number, a list, a function, a pair of lists for below and " +
			"above, or a dict of these. `color` is a name of CSS, `\"vermilion\"`, `\"sky\"` or `\"#rrggbb\"`.\n\n" +
			"Every figure displays itself and has `.save(path, dpi=300)` for `.svg`, `.png`, `.pdf` and `.tex` (to `\\input`). " +
			"`f + g` draws two on the same axes, and each option is that of the first to set it. `width` and `height` are in " +
			"inches, and too small a size for the labels is an error. Either end of `xlim` and `ylim` may be None. A note at the " +
			"foot counts what cannot be shown. A string is plain text, but `markdown(\"$\\\\lambda_c$\")` or a " +
			"game, as a title, label or name, is typeset: Greek letters, the usual symbols of LaTeX and `amssymb`, `^`, `_`, " +
			"`\\frac`, `\\binom`, `\\sqrt`, accents such as `\\tilde`, alphabets such as `\\mathbb` and `\\mathcal`, `\\bmod`, `\\pmod`, " +
			"`\\not`, `\\overset`, `\\operatorname` and `\\text`. A figure of a misère solution says so, and one that would show " +
			"normal play is refused.",
		Example: `seen = plot([1, 2, 3], [1.2, 3.9, 9.3], yerr=0.4, style="points", xlabel="n")
(seen + plot([1, 3], lambda n: n**2, label=markdown("$n^2$"))).save("squares.pdf")`,
		Impl: plotSeries,
	}, {
		Signature: "hline(y, *, " + lookKeywords + ", " + AxesKeywords + ")",
		Doc:       "A horizontal line, to add to a figure.",
		Example:   `plot([3, 1, 2]) + hline(2, label="mean")`,
		Impl:      plotRule(false),
	}, {
		Signature: "vline(x, *, " + lookKeywords + ", " + AxesKeywords + ")",
		Doc:       "A vertical line, to add to a figure.",
		Example:   `plot([3, 1, 2]) + vline(1.5)`,
		Impl:      plotRule(true),
	}, {
		Signature: "panels(rows, *, " + FrameKeywords + ")",
		Doc: "Figures in a table, lettered (a), (b), …, with their axes aligned. `rows` is a list of rows, or one row; None " +
			"leaves a place empty. Each figure is drawn again to fit, so its text keeps its size.",
		Example: `panels([[plot([1, 4, 9]), plot_graph(nim(2))]], width=7)
# => <figure: 2 panels>`,
		Impl: panels,
	}, {
		Signature: "plot_histogram(xs, bins=None, *, " + lookKeywords + ", " + AxesKeywords + ")",
		Doc: "How many numbers fall in each bin. `xs` is a list, or a dict that names several. `bins` is how many equal bins, " +
			"or their edges; each holds its lower edge, and the last its upper edge too. By default the bins of ints are centred on ints.",
		Example: `plot_histogram([1, 2, 2, 3, 5])
# => <figure: 1 histogram of 5 values in 5 bins>`,
		Impl: plotHistogram,
	}, {
		Signature: "fit(xs, ys, degree=1, *, yerr=None)",
		Doc: "The polynomial of least squares, as a function. `.coefficients` run from the constant up. Their standard " +
			"`.errors` come from the scatter of the points, and are NaN if there are no more points than coefficients. With " +
			"`yerr` each point is weighted by 1/yerr², and the errors come from `yerr` alone.",
		Example: `line = fit([0, 1, 2, 3], [1, 3, 4, 8])
line
# => <fit: (0.7 ± 0.79) + (2.2 ± 0.42) x>`,
		Makes: fitType,
		Impl:  fit,
	}, {
		Signature: "plot_convergence(*xs, " + AxesKeywords + ")",
		Doc: "How fixed points are reached. For a graph or a solution it shows W and L growing from below, the " +
			"greatest fixed points falling from above, and the draws between; for an iteration, its sizes, and any cycle. A dict " +
			"gives the things it holds their names. In misère play `Some` holds at a dead end, and `All` does not.\n\n" +
			"For a `watch` it shows the sawtooth of its nested iterations, and any cycles, under a row of bars for each level.\n\n" +
			"For a `payoff_game` or its solution it shows value iteration closing from both sides, on a logarithmic scale, with the " +
			"observed and the predicted rate and any gap between μ and ν. Its iterations are shown in the same way.",
		Example: `plot_convergence({"sparse": random_graph(500, 2), "dense": random_graph(500, 4)})`,
		Impl:    plotConvergence,
	}, {
		Signature: "plot_iteration(it, *, " + AxesKeywords + ")",
		Doc:       "Which position holds at which step of an iteration; for `phi`, which pair.",
		Example: `Some, All = transformers(nim(1, 2, 3))
plot_iteration(iterate(Some * All, False))`,
		Impl: plotIteration,
	}, {
		Signature: "plot_distribution(*xs, " + AxesKeywords + ")",
		Doc: "How often each nim value occurs in some graphs, mappings or lists, side by side. Infinite values are set " +
			"apart and grouped by their sets. A dict of such things gives them their names. A `Counter` gives the counts themselves. " +
			"For a `payoff_game`, its solution or an iteration it is a histogram of the values.",
		Example: `plot_distribution({"Kayles": nim_values(octal("0.77"), 200), "random": random_graph(200, 3)})`,
		Impl:    plotDistribution,
	}, {
		Signature: `plot_graph(G, show="outcome", *, around=..., radius=2, labels=None, ` + FrameKeywords + ")",
		Doc: "A graph of up to 300 positions, coloured by outcome. `show=\"nim\"` labels nim values, and `show` may also " +
			"be None, a solution or a predicate. An iteration, `rounds(G)` or `marking(G)` gives a frame for each " +
			"step, with a slider, and `.frames` lists them. Of a larger graph, `around=p` draws the positions within " +
			"`radius` moves of `p`. `labels`, a mapping or a function, gives positions other names. A part without cycles is drawn in layers, if they fit.\n\n" +
			"A parity game shows its owners by shape, its priorities under the positions, and who wins how. A transition " +
			"system shows its actions. A `payoff_game` shows its values and optimal moves, and its iteration the steps.",
		Example: `plot_graph(graph({"a": ["b", "c"], "b": ["a", "b"]}), show="nim")`,
		Impl:    plotGraph,
	}, {
		Signature: "plot_board(g, *, " + FrameKeywords + ")",
		Doc: "The board of a game, as a figure to save or to put in `panels`: squares, heaps or a graph, and for a sum each " +
			"part. It draws the built-in games that `play` has a board for, and rules with `board=`. Left's pieces and " +
			"edges are solid blue, and Right's are hollow. The colour of a vertex says who may still play there.",
		Example: `plot_board(domineering(2, 3) + clobber("xo|ox"))
# => <figure: a sum of 2 boards>`,
		Impl: plotBoard,
	}, {
		Signature: "plot_sequence(values, *, period=None, " + AxesKeywords + ")",
		Doc: "Values by heap size. The period is marked if it is given, as a result of `period`, or if the list is " +
			"from `nim_values` and long enough to prove one.",
		Example: `plot_sequence(nim_values(octal("0.77"), 200))`,
		Impl:    plotSequence,
	}, {
		Signature: "plot_grid(values, *, colors=None, " + AxesKeywords + ")",
		Doc: "A heat map of numbers, nim values, outcomes, winners or games: a mapping from pairs `(x, y)` of ints, such as " +
			"nim values or a solution, or a list of rows. Numbers of both signs get a scale that diverges from 0. `colors` is a " +
			"dict from values to colours, which leaves other values pale; or `\"mono\"` for black on white, where black is " +
			"`\"lose\"`, `\"II\"`, 0 or True, and draws are grey. `\"unknown\"` is hatched, and so are missing values if other cells are pale.",
		Example: `plot_grid(nim_values(wythoff(12, 12)))`,
		Impl:    plotGrid,
	}, {
		Signature: "plot_thermograph(*games, " + AxesKeywords + ")",
		Doc:       "The thermographs of games that end, or of stoppers. A dict gives them their names.",
		Example:   `plot_thermograph(game("{3||2|-1}"))`,
		Impl:      plotThermograph,
	}, {
		Signature: "interact(f=..., **ranges)",
		Doc: "Controls that call `f` and show its result. Each keyword is an argument of `f`: `(low, high)` or `(low, high, step)` " +
			"gives a slider, a list or a dict a menu, a bool a box to tick, and a string a field. A slider or menu starts at the " +
			"default in `f`, or else at its middle or first value. Without `f` it is a decorator.\n\nThe kernel's interrupt stops " +
			"a call. The latest result is saved with the notebook, and without a front end that of the first call is shown. " +
			"The controls need the package `jupyterlab_widgets` where Jupyter runs.",
		Example: `@interact(n=(10, 100), mean=(1.0, 4.0, 0.1), misere=False)
def convergence(n, mean, misere):
    return plot_convergence(solve(random_graph(n, mean), misere=misere))`,
		Impl: interact,
	}}}
}
