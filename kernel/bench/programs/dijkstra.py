# Shortest paths on a weighted grid, with a heap and a dict.
import heapq

N = 400

def weight(r, c):
    return (r * 31 + c * 17) % 9 + 1

def distances(source):
    best, queue = {source: 0}, [(0, source)]
    while queue:
        d, (r, c) = heapq.heappop(queue)
        if d > best[r, c]:
            continue
        for q in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= q[0] < N and 0 <= q[1] < N and d + weight(*q) < best.get(q, 1 << 30):
                best[q] = d + weight(*q)
                heapq.heappush(queue, (best[q], q))
    return best

print(max(distances((0, 0)).values()))
