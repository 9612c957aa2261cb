package stdlib

import (
	"context"
	"errors"
	"time"

	"hypergame/kernel/internal/cell/bind"
)

var started = time.Now()

func timePrimitives(context.Context) bind.Members {
	members := bind.Members{{Signature: "sleep(seconds)", Doc: "Waits.", Impl: sleep}}
	sinceStart := func() time.Duration { return time.Since(started) }
	for _, clock := range []struct {
		name, doc string
		read      func() time.Duration
	}{
		{"time", "The time since 1970", func() time.Duration { return time.Duration(time.Now().UnixNano()) }},
		{"perf_counter", "A clock that never goes back", sinceStart},
		{"monotonic", "A clock that never goes back", sinceStart},
		{"process_time", "The time that this process has had on all cores", processTime},
	} {
		members = append(members,
			bind.Builtin{Signature: clock.name + "()", Doc: clock.doc + ", in seconds.",
				Impl: func(context.Context) (float64, error) { return clock.read().Seconds(), nil }},
			bind.Builtin{Signature: clock.name + "_ns()", Doc: clock.doc + ", in nanoseconds.",
				Impl: func(context.Context) (int64, error) { return clock.read().Nanoseconds(), nil }})
	}
	return members
}

func sleep(ctx context.Context, seconds realNumber) error {
	if !(seconds >= 0) {
		return errors.New("the time must not be negative")
	}
	const longest = 1e9 // seconds, which a Duration can hold
	select {
	case <-time.After(time.Duration(min(float64(seconds), longest) * float64(time.Second))):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
