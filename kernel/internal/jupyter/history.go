package jupyter

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	thisSession = 1       // history does not outlive the kernel
	maxResult   = 4 << 10 // bytes; a longer result is not remembered
)

// history holds the numbered cells: In[n] is at n-1.
type history []entry

type entry struct {
	line   int
	code   string
	result any // its text, or nil
}

func (h *history) add(code string) { *h = append(*h, entry{line: len(*h) + 1, code: code}) }

// setResult records the result of the latest cell.
func (h history) setResult(text string) {
	if len(text) <= maxResult {
		h[len(h)-1].result = text
	}
}

func (h history) search(request *message) (object, error) {
	query := struct {
		Access               string `json:"hist_access_type"`
		Output, Unique       bool
		Session, Start, Stop int
		N                    int
		Pattern              string
	}{N: len(h), Pattern: "*"}
	if err := request.decode(&query); err != nil {
		return nil, err
	}

	var matches func(entry) bool
	switch query.Access {
	case "tail":
		matches = func(entry) bool { return true }
	case "range":
		query.N = len(h)
		matches = func(e entry) bool {
			return (query.Session == 0 || query.Session == thisSession) &&
				e.line >= query.Start && (query.Stop == 0 || e.line < query.Stop)
		}
	case "search":
		glob := strings.NewReplacer(`\*`, `.*`, `\?`, `.`).Replace(regexp.QuoteMeta(query.Pattern))
		pattern, err := regexp.Compile(`(?s)^` + glob + `$`)
		if err != nil {
			return nil, err
		}
		matches = func(e entry) bool { return pattern.MatchString(e.code) }
	default:
		return nil, fmt.Errorf("hist_access_type is %q, not tail, range or search", query.Access)
	}

	rows := [][]any{}
	seen := map[string]bool{}
	for _, e := range slices.Backward(h) {
		if len(rows) >= query.N {
			break
		}
		if !matches(e) || query.Unique && seen[e.code] {
			continue
		}
		seen[e.code] = true
		row := []any{thisSession, e.line, e.code}
		if query.Output {
			row[2] = []any{e.code, e.result}
		}
		rows = append(rows, row)
	}
	slices.Reverse(rows)
	return object{"history": rows}, nil
}
