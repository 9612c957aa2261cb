board = play(wythoff(300, 500))
board
# => <a board to play wythoff(300, 500) on: it needs the running kernel, in JupyterLab>
board.save("board.html") ### "could not be played.*running kernel"
# %%
fan = lambda size: ruleset(lambda n: range(1, size) if n == 0 else [])(0)
str(play(fan(100000))).endswith("100,000 positions>")
# => True
play(fan(100001)) ### "100,000 options, and a board can list 20,000"
