package jupyter

import (
	"context"
	"os"
	"strconv"
	"time"
)

// WithParent returns a context that ends within a second of the Jupyter process
// that started this one, if one did. A Jupyter that is killed shuts nothing down.
func WithParent(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	parent, err := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	if err != nil || parent <= 0 {
		return ctx, cancel
	}
	gone := watchProcess(parent)
	go func() {
		defer cancel()
		tick := time.Tick(500 * time.Millisecond)
		for !gone() {
			select {
			case <-tick:
			case <-ctx.Done():
				return
			}
		}
	}()
	return ctx, cancel
}
