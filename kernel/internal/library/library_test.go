package library

import (
	"testing"

	"hypergame/kernel/internal/cell/celltest"
)

func TestExamples(t *testing.T) { celltest.Examples(t, NewSession, Topics()...) }

func TestScripts(t *testing.T) { celltest.Scripts(t, NewSession, "testdata/*.star") }
