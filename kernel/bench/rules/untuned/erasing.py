# Erase a run of equal letters, or a letter between two that differ from it.
from itertools import groupby

def moves(word):
    runs = ["".join(run) for _, run in groupby(word)]
    options = {"".join(runs[:i] + runs[i + 1:]) for i, run in enumerate(runs) if len(run) > 1}
    options |= {word[:i] + word[i + 1:] for i in range(1, len(word) - 1) if len(set(word[i - 1:i + 2])) == 3}
    return sorted(options)

start = "abcaabcbbacbacabccabacbbca"
