package strategies

import (
	"context"
	"fmt"

	"hypergame/games/strategy"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

func verify(ctx context.Context, what object.Value, limit core.LimitArg, upTo *int) (*core.Record, error) {
	if solution, ok := what.(core.Verifiable); ok {
		return solution.Verify(ctx)
	}
	s, err := core.Argument[strategyArg](ctx, "s", what)
	if err != nil {
		return nil, err
	}
	if upTo != nil && *upTo < 1 {
		return nil, object.Errorf("ValueError", "length: want at least 1, got %d", *upTo)
	}
	report, err := strategy.VerifyUpTo(ctx, s.Strategy, int(limit), core.OrZero(upTo))
	if err != nil {
		return nil, err
	}
	var play, first, length object.Value = object.None, object.None, object.None
	if report.Play != nil {
		play = core.GameList(report.Play)
		first = object.String(report.First.String())
	}
	if report.Length > 0 {
		length = object.MakeInt(report.Length)
	}
	r := core.NewRecord("verification", core.Constant("verdict", object.String(verdict(report))),
		core.Constant("play", play), core.Constant("first", first), core.Constant("length", length))
	r.Text = func() string { return describe(report) }
	return r, nil
}

func verdict(r strategy.Report) string {
	if r.Length > 0 {
		return r.Verdict.String() + " for " + core.Plural(r.Length, "move")
	}
	return r.Verdict.String()
}

func describe(r strategy.Report) string {
	switch {
	case r.Verdict == strategy.Winning:
		return "winning: every play ends with the opponent stuck"
	case r.Length > 0:
		return fmt.Sprintf("%s: longer plays were not tried, such as this, with %v first: %s → …", verdict(r), r.First, core.FormatPlay(r.Play))
	case r.Verdict == strategy.NonLosing:
		return fmt.Sprintf("non-losing: with %v first, play can go round for ever: %s", r.First, core.FormatPlay(r.Play))
	case r.Chatter != nil:
		return fmt.Sprintf("losing: with %v first, after %s there is %v", r.First, core.FormatPlay(r.Play), r.Chatter)
	}
	return fmt.Sprintf("losing: with %v first, the strategy has no move after %s", r.First, core.FormatPlay(r.Play))
}
