rows = ruleset(lambda n: range(n), board=lambda n: ["x" * n + "."])
boards = [
    plot_board(g)
    for g in [domineering(2, 2), nim(3), rows(2), snort([(1, 2)], left=[1]), hackenbush([(0, 1, "L"), (1, 1, "both")])]
]
for extension in ["svg", "png", "pdf", "tex"]:
    panels(boards, width=7).save("boards." + extension)
plot_board(nim(1, 2) + rows(1) + col([(1, 2)]), title="all")
# => <figure: "all", a sum of 4 boards>
plot_board(nim(2) + wythoff(3, 4)) ### "wythoff.3, 4. has no board"
# %%
plot_board(ruleset(lambda n: [], board=lambda n: 1 / n)(0)) ### "division by zero"
# %%
plot_board(domineering(60, 60)) ### "3,600 squares is too large"
# %%
plot_board(nim(1)) + plot([1]) ### "a board cannot share axes"
