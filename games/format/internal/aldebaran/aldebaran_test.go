package aldebaran_test

import (
	"testing"

	"hypergame/games/format/internal/formattest"
)

const twoStates = `0-a-1 1-b(1, 2)-0 from 0 of 2`

var systemFiles = [][2]string{
	{"des (0,2,2)      \n(0,\"a\",1)\n(1,\"b(1, 2)\",0)\n", twoStates},
	{"DES(0, 3, 2)\r\n( 0, a, 1 )\r\n\r\n(1, b(1, 2), 0)\r\n(0, a, 1)", twoStates},
	{"des (2,2,4)\n(2, \"PUT !\"x\"\", 0)\n(2, \"\", 0)", `2--0 2-PUT !"x"-0 from 2 of 4`},
	{"des (0,0,1)", ` from 0 of 1`},
	{"(0,a,1)", "line 1: expected a header"},
	{"des (0,3,2)\n(0,a,1)", "line 1: the header promises 3 transitions, but there are 1"},
	{"des (0,1,2)\n(0,a,2)", "line 2: a state must be from 0 to 1, not 2"},
	{"des (2,0,2)", "line 1: the initial state is 2"},
	{"des (0,0,2000000000)", "line 1: 2,000,000,000 states are too many"},
	{"des (0,1,2)\n(0,1)", "line 2: a transition needs an action"},
	{"des (0,1,2)\n(0,\"a,1)", "line 2: the action must end in a quote"},
	{"des (0,2,2)\n(0,a,1\n(1,a,0)", "line 2: expected ')' at the end of the line"},
	{"des (0,1,2)\n(0,\"a\",1) (1,\"a\",0)", "line 2: each transition needs a line"},
	{"des (0,1,2)\n(0,\"a\",1 1/2 0)", "line 2: this is a probabilistic system"},
}

func TestRead(t *testing.T) { formattest.CheckContents(t, "aut", systemFiles) }

func FuzzSystem(f *testing.F) { formattest.FuzzContents(f, "aut", systemFiles) }
