package payoffs_test

import (
	"testing"

	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/library"
)

func TestScripts(t *testing.T) { celltest.Scripts(t, library.NewSession, "testdata/*.py") }
