# Two knights burn the squares that they leave, in a corner of a chessboard's 64 bits.
JUMPS = [[8 * (s // 8 + a) + s % 8 + b for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2)
          if abs(a) != abs(b) and 4 <= s // 8 + a < 8 and 2 <= s % 8 + b < 8] for s in range(64)]

def moves(p):
    me, you, burnt = p
    return [(you, s, burnt | 1 << s) for s in JUMPS[me] if not burnt >> s & 1]

start = (34, 63, 1 << 34 | 1 << 63)
