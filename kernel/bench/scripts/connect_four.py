# Connect Four on bit boards. A position is the mover's discs and the opponent's.
W, H = 6, 5

def four(b):
    for d in (1, H, H + 1, H + 2):
        pairs = b & (b >> d)
        if pairs & (pairs >> 2 * d):
            return True
    return False

def moves(p):
    me, you = p
    if four(you):
        return "lose"
    both = me | you
    discs = [(both + (1 << c * (H + 1))) & ((1 << H) - 1 << c * (H + 1)) for c in range(W)]
    return [(you, me | d) for d in discs if d] or "draw"

# Parry a threat, make threats, and keep to the centre.
BOARD = sum((1 << H) - 1 << c * (H + 1) for c in range(W))
BOTTOM = sum(1 << c * (H + 1) for c in range(W))
CENTRE = sum((1 << H) - 1 << c * (H + 1) for c in (W // 2 - 1, W // 2))

def threats(b):
    cells = b << 1 & b << 2 & b << 3
    for d in (H, H + 1, H + 2):
        cells |= b << d & b << 2 * d & (b << 3 * d | b >> d)
        cells |= b >> d & b >> 2 * d & (b >> 3 * d | b << d)
    return cells & BOARD

def order(p):
    me, you = p
    both = me | you
    if threats(me) & (both + BOTTOM):
        return 1000
    return -8 * (threats(you) & ~both).bit_count() - (you & CENTRE).bit_count()

memory_budget("2GB")
R = ruleset(moves, order=order)
start = clock()
check(outcome(R(0, 0)) == "draw")  # as Tromp found
print("seconds", clock() - start)
