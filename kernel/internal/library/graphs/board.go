package graphs

import (
	"strings"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var _ core.Drawer = (*cellRules)(nil)

// Draw implements [core.Drawer].
func (r *cellRules) Draw(p graph.Position) (rows []string, err error) {
	if r.board == nil || r.Embedded(p) != nil || p == (graph.Position{}) && r.none.Ends {
		return nil, nil
	}
	ctx := r.session.Context()
	err = r.pinned.Run(func() error {
		drawn, err := r.session.Call(r.board, core.FromPosition(p))
		if err != nil {
			return err
		}
		if text, ok := drawn.(object.String); ok {
			rows = strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
			return nil
		}
		if rows, err = bind.Unpack[[]string](ctx, drawn); err != nil && !bind.HasItems(drawn) {
			return object.Want("a list of strings, one for each row", drawn)
		}
		return err
	})
	return rows, blame(ctx, r.board, p, err)
}
