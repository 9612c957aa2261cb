package graphs

import (
	"context"
	"regexp"
	"strings"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/gorules"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

var identifier = regexp.MustCompile(`^[\pL_][\pL0-9_]*$`)

// RunGoCell binds a name to the ruleset in a %%go cell.
func RunGoCell(ctx context.Context, name string, body repl.Cell) error {
	name = strings.TrimSpace(name)
	if !identifier.MatchString(name) {
		return object.Errorf("SyntaxError", "%s must be followed by one name for the ruleset, as in %[1]s race", "%%go")
	}
	if syntax.Reserved(name) {
		return object.Errorf("SyntaxError", "%s is a keyword, so it cannot be the name of a ruleset", name)
	}
	rules, err := gorules.Compile(ctx, name, body)
	if err != nil {
		return err
	}
	s := cell.From(ctx)
	rules.Print = func(text string) { s.Frontend().Print(text) }
	s.Set(name, core.NewRuleset(name, graph.NewExplorer(rules.Ruleset())))
	return nil
}
