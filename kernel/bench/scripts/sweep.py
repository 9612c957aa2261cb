# %% tags=["parameters"]
runs, steps, loop = "{{runs}}", "{{steps}}", False

# %%
steps = int(steps)
def walk(x):
    for _ in range(steps):
        x = (x * 1103 + 12345) % 1000003
    return x

items = range(int(runs))
start = clock()
results = [walk(x) for x in items] if loop else sweep(walk, items)
print(sum(results), "seconds", clock() - start)
