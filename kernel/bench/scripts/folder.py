{{rule}}
memory_budget("{{budget}}")
R = {{ruleset}}
began = clock()
s = solve(R(start), folder="{{file}}", layer={{layer}})
check(s[start] == "{{outcome}}")
seconds = clock() - began
print(len(s), len(s.win), len(s.lose), len(s.draw), seconds)
