# Step towards the origin, by at least a half in Euclid's distance.
import math

def moves(p):
    x, y = p
    far = math.hypot(x, y)
    return [(abs(x + a), abs(y + b)) for a in (-2, -1, 1) for b in (-1, 0, 2) if math.hypot(x + a, y + b) <= far - 0.5]

start = (500, 400)
