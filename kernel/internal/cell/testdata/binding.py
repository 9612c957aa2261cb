figure(), figure(2, 4, title="t", width=point(2, 2), log_x=True), origin.moved(by=2)
# => ('[] false 4 false', '[2 4] true 2 true', point(2, 0))
echo(1 << 70, [range(2), ()], at=origin)
# => ['1180591620717411303424', '[[0 1] []]', 'point(0, 0)', '[a b]']
figure(2, 3)  ### "ValueError: figure: xs: item 1: want an even number$"
# %%
figure(log_x=1)  ### "TypeError: figure: log_x: want True or False, got int$"
# %%
figure(xs=[])  ### "unexpected keyword argument xs"
# %%
echo(1, [], None)  ### "echo: got 3 positional arguments, want at most 2"
# %%
echo(1, n=2)  ### "two values for n"
# %%
echo()  ### "missing argument n"
# %%
echo(1, at=3)  ### "at: want a point, got int"
# %%
echo(1, names="ab")  ### "names: want an iterable, got str"
# %%
point(1 << 70, 0)  ### "OverflowError: point: x: .* out of range"
# %%
pin(3)  ### "want a function, got int"
# %%
def inner(x):
    return {}[x]  ### "KeyError: while applying: key 1 not in dict"
apply(inner, 1)
# %%
crash()  ### "InternalError: crash: on purpose"
# %%
origin.broken  ### "InternalError: broken attribute"
# %%
pin(inner)
# => a rule
