package codec

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// endNames are the names of the source and the target of a move, as [ColumnName] leaves them.
// Where a file has several pairs, the first here counts.
var endNames = [][2]string{
	{"source", "target"}, {"from", "to"}, {"source", "destination"}, {"source", "dest"},
	{"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "target"}, {"srcn", "dstn"}, {"origin", "destination"},
	{"parent", "child"}, {"tail", "head"}, {"position", "option"}, {"position", "next"}, {"state", "next"},
	{"position", "successor"}, {"start", "end"}, {"u", "v"}, {"node1", "node2"}, {"v1", "v2"},
}

var (
	punctuation = regexp.MustCompile(`[^\pL\pN]+`)
	nameSuffix  = regexp.MustCompile(`\B(node|vertex|position|pos|state)?(id)?$`)
)

// ColumnName reduces such names as "FromNodeId" and "next_position" to one word in lower case.
func ColumnName(name string) string {
	if len(name) > 40 {
		return ""
	}
	return nameSuffix.ReplaceAllString(punctuation.ReplaceAllString(strings.ToLower(name), ""), "")
}

// FindEnds returns the places of the source and the target among the names of some columns
// or keys. Both are -1 unless the names include a usual pair, such as from and to.
func FindEnds(names []string) (source, target int) {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = ColumnName(name)
	}
	for _, pair := range endNames {
		source, target = slices.Index(words, pair[0]), slices.Index(words, pair[1])
		if source >= 0 && target >= 0 {
			return source, target
		}
	}
	return -1, -1
}

func checkColumns(columns []any) error {
	ok := columns == nil || len(columns) == 2 || len(columns) == 3
	for i, column := range columns {
		_, isName := column.(string)
		place, isPlace := column.(int)
		ok = ok && (isName || isPlace && place >= 0) && slices.Index(columns, column) == i
	}
	if !ok {
		return errors.New("columns must be two or three different names, or places from 0: the source, the target and perhaps the player")
	}
	return nil
}
