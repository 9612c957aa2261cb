began = clock()
s = read("{{file}}")
check(s[{{position}}] in ("win", "lose", "draw"))
print("seconds", clock() - began)
