# None of these may end the process.
[0] * 100000000000  ### "MemoryError"
# %%
1000000000000 * "ab"  ### "MemoryError"
# %%
huge = range(1000000000000)
list(huge)  ### "MemoryError"
# %%
print(*huge)  ### "MemoryError"
# %%
[].extend(huge)  ### "MemoryError"
# %%
xs = []
xs += huge  ### "MemoryError"
# %%
bytes(1000000000000)  ### "MemoryError"
# %%
bytearray(1000000000000)  ### "MemoryError"
# %%
sorted(huge)  ### "MemoryError"
# %%
echo(1, [huge])  ### "MemoryError"
# %%
bytes(huge)  ### "MemoryError"
# %%
wide = "a" * 1000000
wide.replace("a", wide)  ### "MemoryError"
# %%
wide.join([""] * 1000000)  ### "MemoryError"
# %%
("{0}" * 1000000).format(wide)  ### "MemoryError"
# %%
x = 3
while True:
    x *= x  ### "OverflowError"
# %%
1 << 100000000000  ### "OverflowError"
# %%
def forever(n):
    return forever(n + 1)  ### "RecursionError"
forever(0)
# %%
def through(n):
    return apply(through, n)  ### "RecursionError"
through(0)
# %%
deep, twin, wide = (), (), ()
for i in range(20000):
    deep, twin = (deep,), (twin,)
for i in range(100):
    wide = (wide, wide)
str(deep)  ### "RecursionError"
# %%
"%s" % (deep,)  ### "RecursionError"
# %%
"{x}".format(x=deep)  ### "RecursionError"
# %%
deep == twin  ### "RecursionError"
# %%
{deep: 1}  ### "RecursionError"
# %%
set().union([deep])  ### "RecursionError"
# %%
cache(len)(deep)  ### "RecursionError"
# %%
cache(len)(wide)  ### "RecursionError"
# %%
set([wide])  ### "too large for a key"
# %%
pin(lambda: (deep, wide))
a, b = [], []
a.append(a); b.append(b)
a, a == a
# => ([[...]], True)
a == b  ### "RecursionError"
