package stdlib_test

import (
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/stdlib"
)

// Modules import each other, so each must also load when it is the first.
func TestEachModuleLoadsFirst(t *testing.T) {
	for _, name := range stdlib.Modules() {
		s := cell.NewSession()
		celltest.Run(t, s, "from "+name+" import *")
		s.Close()
	}
}

// What compiled rules run must move items as the primitives do. Ties show that, as 1 and 1.0 are equal.
func TestTwinsInPythonAgreeWithPrimitives(t *testing.T) {
	celltest.Script(t, cell.NewSession(), "twins", `
import bisect, heapq
r = random(1)
def item():
    return r.choice([int, float])(r.randrange(8))
def outcome(f, *args, **keywords):
    try:
        return repr(f(*args, **keywords))
    except Exception:
        return "error"
for size in range(20):
    ours = [item() for _ in range(size)]
    theirs = ours[:]
    for name in ["heapify"] + r.choices(["heappush", "heappop", "heapreplace", "heappushpop"], k=40):
        args = [] if name in ("heapify", "heappop") else [item()]
        assert outcome(getattr(heapq, name), ours, *args) == outcome(getattr(heapq, "_" + name), theirs, *args), name
        assert repr(ours) == repr(theirs), name
    for name, bounds, key in product(["bisect_left", "bisect_right"], [(), (2,), (1, 3), (-1,), (0, 99), (0.5,)], [None, lambda x: x // 2]):
        args = sorted(ours), item(), *bounds
        assert outcome(getattr(bisect, name), *args, key=key) == outcome(getattr(bisect, "_" + name), *args, key=key), args
`)
}

func TestJSONInItsCompactForm(t *testing.T) {
	celltest.Script(t, cell.NewSession(), "json", `
json.encode({"b": range(2), "a": ("é", 1.5, None)}), json.decode("[1]"), json.indent('{"a":[1]}', indent=" ")
# => ('{"a":["é",1.5,null],"b":[0,1]}', [1], '{\n "a": [\n  1\n ]\n}')
json.encode({1: 2})  ### "a key must be a string"
# %%
json.encode(math.inf)  ### "no form for inf"
# %%
json.loads("[1,\n x]")  ### "JSONDecodeError: .*line 2 column 2"
`)
}
