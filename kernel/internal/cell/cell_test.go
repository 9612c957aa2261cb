package cell_test

import (
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/celltest"
)

func TestExamples(t *testing.T) {
	celltest.Examples(t, func() *cell.Session { return cell.NewSession() }, cell.Language())
}
