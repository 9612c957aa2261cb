take = [1, 2.0]
R = ruleset(lambda n: [n - int(k) for k in take if n >= k])

def f(n, label="run"):
    print("computed")
    return {label: (n, nim_value(R(n))), "games": [value(domineering(2, n)), R(n) + nim(n), game("a{0|a}")]}

[result] = sweep(f, [3], "results")
g, h, loop = result["games"]
if result["run"] == (3, 0) and g == game("{2|-1/2}") and nim_value(h) == 3 and loop == game("over"):
    print("right")
