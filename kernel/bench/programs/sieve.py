# The Grundy values of "subtract a prime", after a sieve, in loops outside any function.
N = 9000
is_prime = [True] * (100 * N)
for p in range(2, len(is_prime)):
    if is_prime[p]:
        for multiple in range(p * p, len(is_prime), p):
            is_prime[multiple] = False
primes = [p for p in range(2, N) if is_prime[p]]

values = []
for n in range(N):
    seen = {values[n - p] for p in primes if p <= n}
    mex = 0
    while mex in seen:
        mex += 1
    values.append(mex)
print(sum(is_prime), max(values), values[-5:])
