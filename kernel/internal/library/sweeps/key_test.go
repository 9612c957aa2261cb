package sweeps_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"hypergame/internal/edition"
)

func digest(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

// The keys are worked out here as docs/sweeps.md specifies them. To change them is to
// orphan what users have stored, and needs a new edition.
func TestKeysAreAsSpecified(t *testing.T) {
	t.Chdir(t.TempDir())
	fresh(t, `
z, a = 0.5, [None, "é"]
def f(x, y=True):  # a remark
  if z:
        return len(a)
sweep(f, [(1, {2: range(3)})], "out")`)

	code := digest("def f ( x , y = True ) : \n\tif z : \n\t\treturn len ( a ) ")
	function := `{"function":[{"code":["f","` + code + `"]},3,{"variable":["a"]},{"variable":["len"]},{"variable":["z"]},1,true]}` +
		`[true,[null,"é"]]` + `[true,{"built-in":["","len"]}]` + `[true,5e-01]`
	files, _ := filepath.Glob(fmt.Sprintf("out/f-e%d-%s/results/*.json", edition.Current, digest(function)))
	if len(files) != 1 {
		t.Fatalf("the folder of f is not named after %s", function)
	}
	text, err := os.ReadFile(files[0])
	if err != nil {
		t.Fatal(err)
	}
	var batch struct{ Results []struct{ Key string } }
	if err := json.Unmarshal(text, &batch); err != nil {
		t.Fatal(err)
	}
	const item = `{"tuple":[1,{"dict":[2,{"range":[0,3,1]}]}]}`
	if batch.Results[0].Key != digest(item) {
		t.Errorf("want the key of %s in %s", item, text)
	}
}
