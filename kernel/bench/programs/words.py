# Peg solitaire on a line, breadth first on strings.
from collections import deque

def jumps(word):
    for i in range(len(word) - 2):
        if word.startswith("xx.", i):
            yield word[:i] + "..x" + word[i + 3:]
        elif word.startswith(".xx", i):
            yield word[:i] + "x.." + word[i + 3:]

def fewest_pegs(start):
    seen, queue = {start}, deque([start])
    while queue:
        for word in jumps(queue.popleft()):
            if word not in seen:
                seen.add(word)
                queue.append(word)
    return min(word.count("x") for word in seen)

starts = [format(n, "014b").replace("0", ".").replace("1", "x") for n in range(1 << 14)]
print(sum(fewest_pegs(word) == 1 for word in starts))
