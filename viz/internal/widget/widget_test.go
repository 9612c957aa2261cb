package widget

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

func TestDataTravelsAsText(t *testing.T) {
	const data = "</script><!-- \u2028 ∞"
	page, err := HTML(t.Context(), "<b>static</b>", "function upgrade() {}\n", data)
	if err != nil {
		t.Fatal(err)
	}
	if strings.Count(page, "</script") != 1 || !strings.Contains(page, "<b>static</b>") {
		t.Fatalf("the page is %s", page)
	}
	packed := regexp.MustCompile(`"([^"]+)", upgrade\);`).FindStringSubmatch(page)[1]
	plain, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err != nil {
		t.Fatal(err)
	}
	var got string
	if err := json.NewDecoder(plain).Decode(&got); err != nil || got != data {
		t.Errorf("the script gets %q (%v)", got, err)
	}
}
