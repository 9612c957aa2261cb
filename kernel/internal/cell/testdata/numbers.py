# Each value is what CPython 3.14 gives for the same expression, with random for random.Random.
round(0.5), round(1.5), round(-2.5), round(2.675, 2), round(25, -1), round(35, -1), round(-0.4, 0), round(7, -400)
# => (0, 2, -2, 2.67, 20, 40, -0.0, 0)
divmod(7, -2), divmod(-7.5, 2), divmod(1, 0.1), 1 // 0.1, pow(10, 400) / pow(10, 399)
# => ((-4, -1), (-4.0, 0.5), (9.0, 0.09999999999999995), 9.0, 10.0)
pow(2, -1), pow(10, -5), pow(1.1, 100), pow(0, 0), pow(-2, 3), pow(2, 5, -7), pow(5, 0, 1), pow(3, -2, 10)
# => (0.5, 1e-05, 13780.61233982238, 1, -8, -3, 0, 9)
pow(3, pow(2, 3000), 1000003)
# => 358024
sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([True, True, 1]), sum([[1], [2]], []), sum(range(101))
# => (1.0, 1.0, 3, [1, 2], 5050)
gcd(), gcd(0, -4), gcd(12, 18, 8), isqrt(pow(10, 40) - 1), math.lcm(4, -6), math.prod([2, 3, 4])
# => (0, 4, 2, 99999999999999999999, 12, 24)
math.factorial(0), math.factorial(21), math.comb(60, 30), math.comb(3, 5), math.perm(5, 2)
# => (1, 51090942171709440000, 118264581564861424, 0, 20)
math.log10(1000), math.log10(1e15), math.log2(pow(2, 2000)), math.log(8, 2), math.isclose(0.1 + 0.2, 0.3)
# => (3.0, 15.0, 2000.0, 3.0, True)
format(42, "5d"), format(-42, "06d"), format(42, "+"), format(255, "#06x"), format(255, "_b"), format(1234, "08,"), format(65, "c")
# => ('   42', '-00042', '+42', '0x00ff', '1111_1111', '0,001,234', 'A')
format(0.125, ".2f"), format(1234567.891, ",.1f"), format(0.256, ".1%"), format(1e-05, "g"), format(12345.678, ".2e"), format(3, "f")
# => ('0.12', '1,234,567.9', '25.6%', '1e-05', '1.23e+04', '3.000000')
format(100.0, ".3"), format(10.0, ".3"), format(1e16, "8"), format(-0.001, "z.1f"), format(1.0, "#g"), format(float("inf"), "F")
# => ('1e+02', '10.0', '   1e+16', '0.0', '1.00000', 'INF')
format("é", "*^4"), format("abc", ".2"), format(True, ">3"), format(True), 1000000.0, 1e16, float("-inf")
# => ('*é**', 'ab', '  1', 'True', 1000000.0, 1e+16, -inf)
list(permutations([1, 2, 3], 2)), list(permutations([], 0)), list(combinations([1], 2)), list(product())
# => ([(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)], [()], [], [()])
list(permutations(range(4)))[9], list(combinations(range(5), 3))[6], list(product([1, 2], [3, 4, 5]))[4]
# => ((1, 2, 3, 0), (1, 2, 3), (2, 4))
random(0).random(), random(-42).random(), random(pow(2, 70)).random()
# => (0.8444218515250481, 0.6394267984578837, 0.2327882718301838)
[(r.randint(1, 6), r.randrange(10, 0, -3), r.choice([7, 8, 9]), r.randrange(pow(10, 30))) for r in [random(7)]]
# => [(3, 7, 8, 742026323667635606410750824491)]
random(3).sample(range(10), 10), random(3).sample(range(1000), 7), random(3).sample(range(80), 7)
# => ([3, 8, 2, 7, 4, 9, 0, 6, 5, 1], [243, 606, 557, 133, 378, 937, 618], [30, 75, 69, 16, 47, 60, 8])
[(r.shuffle(xs), xs) for r in [random(9)] for xs in [list(range(8))]]
# => [(None, [3, 6, 0, 1, 5, 2, 4, 7])]
