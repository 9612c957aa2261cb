# %%
%%go take
type Position int
func Moves(p Position, yield func(Position)) {
	for k := Position(1); k <= min(p, 2); k++ { yield(p - k) }
}
# %%
zeta, alpha = 100, 1

def adder(n):
    middle = 10 * n
    return lambda x: [zeta, middle, alpha, n, x]

def shifted(n):
    return n + int(read_text("offset.txt"))

def go_value(n):
    row = [nim_value(take(n))]
    return [row, row]

print([f(0) for f in sweep(adder, [2], "results")])
print(sweep(shifted, [10, 9, 2], "results"))
print(sweep(go_value, [5], "results"))
print(sweep(lambda p: p[0] * p[1], [(2, 3), (1, 4)], "results"))
print(sweep(lambda p: p[0] + p[1], [(2, 3)], "results"))
