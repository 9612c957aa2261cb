// Package aldebaran is the .aut format for transition systems, which CADP and
// mCRL2 write:
//
//	des (0, 2, 3)
//	(0, "send(1, 2)", 1)
//	(1, tick, 2)
//
// The header has the initial state and the numbers of transitions and of states.
package aldebaran

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/lts"
	"hypergame/internal/textfile"
)

func init() { codec.Register(codec.Special(codec.Systems, read, write), "aut") }

// maxUnmentioned limits the states that no transition can mention, so that a slip
// in the header does not take gigabytes.
const maxUnmentioned = 10_000_000

func read(ctx context.Context, text string, _ codec.Options) (c codec.Contents, err error) {
	s := &codec.Scanner{Text: text}
	if !s.AcceptWord("des") {
		s.Expected("a header such as des (0, 5, 3)")
	}
	s.Require('(')
	initial := state(s, "the initial state", graph.MaxNodes)
	s.Require(',')
	declared := int(s.Number("the number of transitions", graph.MaxNodes))
	s.Require(',')
	states := s.Number("the number of states", graph.MaxNodes)
	if initial >= states {
		s.Failf("the initial state is %d, but there are %d states, counted from 0", initial, states)
	} else if int(states) > 2*declared+maxUnmentioned {
		s.Failf("%s states are too many for %s transitions", job.Count(states), job.Count(declared))
	}
	s.Require(')')

	var b lts.Builder
	meter := job.Start(ctx, "reading", "transitions")
	count := 0
	for ; s.More(); count++ {
		s.Require('(')
		from := state(s, "a state", states-1)
		s.Require(',')
		action := action(s)
		to := state(s, "a state", states-1)
		s.Require(')')
		if err := b.Add(ctx, from, action, to); err != nil {
			return c, meter.Explain(err)
		}
		if err := meter.Add(1); err != nil {
			return c, err
		}
	}
	if s.Err != nil {
		return c, s.Err
	}
	if count != declared {
		return c, textfile.AtLine(1, "the header promises %s transitions, but there are %s: the file may be cut short or edited", job.Count(declared), job.Count(count))
	}
	system, err := b.System(ctx, graph.Numbered(int(states)), initial)
	if err != nil {
		return c, err
	}
	return codec.Contents{Graph: system.Graph(), System: system}, nil
}

// state reads the number of a state. A probability after it, as in "1 1/2 0", is refused.
func state(s *codec.Scanner, what string, most graph.Node) graph.Node {
	v := s.Number(what, most)
	if next := s.Peek(); '0' <= next && next <= '9' && strings.Contains(s.Line(), "/") {
		s.Failf("this is a probabilistic system, which cannot be read")
	}
	return v
}

// action reads up to the last comma of the line, as an action may hold commas and
// even quotes.
func action(s *codec.Scanner) string {
	line := s.Line()
	end := strings.LastIndexByte(line, ',')
	text := strings.TrimSpace(line[:max(end, 0)])
	quoted := strings.HasPrefix(text, `"`)
	switch {
	case text == "":
		s.Failf(`a transition needs an action and two states, as in (0, "a", 1)`)
	case quoted && (len(text) < 2 || !strings.HasSuffix(text, `"`)):
		s.Failf("the action must end in a quote, and then come a comma and a state")
	case strings.Contains(strings.ReplaceAll(text, " ", ""), ")(") && strings.Count(text, `"`) != 2:
		s.Failf("each transition needs a line of its own")
	case quoted:
		text = text[1 : len(text)-1]
	}
	s.Skip(end + 1)
	return text
}

func write(ctx context.Context, w *bufio.Writer, c codec.Contents) error {
	s := c.System
	g := s.Graph()
	for _, action := range s.Actions() {
		if strings.ContainsAny(action, "\r\n\x00") || strings.Contains(action, `"`) && strings.Contains(strings.ReplaceAll(action, " ", ""), ")(") {
			return fmt.Errorf("the action %.60q cannot be written in a line of this format", action)
		}
	}
	number := codec.Numbering(g)
	fmt.Fprintf(w, "des (%d,%d,%d)\n", number(s.Initial()), s.StepCount(), g.Len())
	return codec.EachPosition(ctx, g, func(e codec.Entry) error {
		for _, step := range s.From(e.From) {
			fmt.Fprintf(w, "(%d,\"%s\",%d)\n", number(e.From), s.Actions()[step.Action], number(step.To))
		}
		return nil
	})
}
