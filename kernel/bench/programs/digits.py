# Kaprekar's routine and reversed digits, on strings.
def kaprekar(n):
    digits = "".join(sorted(f"{n:05}"))
    return int(digits[::-1]) - int(digits)

def steps_to_repeat(n):
    seen = set()
    while n not in seen:
        seen.add(n)
        n = kaprekar(n)
    return len(seen)

print(max(steps_to_repeat(n) for n in range(60_000)), sum(str(n * n) == str(n * n)[::-1] for n in range(300_000)))
