package jupyter

import "time"

const (
	// If no cell arrives within aloneGap of a failed one, that came alone. Once there is
	// a burst of cells, it takes the longer burstGap to end it, since a busy browser stutters.
	aloneGap, burstGap = 100 * time.Millisecond, 500 * time.Millisecond

	// The longest that a burst may delay the reply to a failed cell.
	burstLimit = 30 * time.Second

	// How far a client's clock may be rounded, and may drift, as a fraction.
	dateError, dateDrift = 2 * time.Millisecond, 1000
)

// A backlog holds the shell requests that were taken off the kernel's queue early, in order to
// look ahead. It also knows which cells must be aborted because an earlier one failed: those
// that their client sent before it could learn of the failure.
//
// Emptying the queue would not be enough for that. "Run All" sends its cells one after another,
// and the first can fail before the second has left the browser. So the reply to a failed
// cell waits for the burst to end, and whatever arrives before that reply is aborted. So is
// a cell that a slow link delivers later, if its date shows that it was sent earlier.
type backlog struct {
	queue   []*message // still to be answered, before any in the kernel's queue
	replied time.Time  // just before the reply to the latest failed cell

	session  string    // the client that sent that cell
	from, to time.Time // the period, on that client's clock, in which it cannot have had the reply
}

// abortAfter takes requests off the queue until the burst that the failed cell came in has ended,
// and marks those and any stragglers to be aborted.
func (b *backlog) abortAfter(failed *message, requests <-chan *message) {
	limit := time.Now().Add(burstLimit)
	quiet := failed.arrived.Add(aloneGap) // the burst has ended if no cell arrives by then
	for {
		request := receive(requests, min(time.Until(quiet), time.Until(limit)))
		if request == nil {
			break
		}
		b.queue = append(b.queue, request)
		if request.Type == "execute_request" {
			quiet = request.arrived.Add(burstGap)
		}
	}
	*b = backlog{queue: b.queue, replied: time.Now(), session: failed.Session}

	// Only differences are compared, since the client's clock need not agree
	// with ours. One that counts whole seconds is too coarse.
	sent, err := time.Parse(time.RFC3339, failed.Date)
	if err == nil && sent.Nanosecond() != 0 {
		took := b.replied.Sub(failed.arrived)
		b.from = sent
		b.to = sent.Add(took - took/dateDrift - dateError)
	}
}

// receive returns a request that is queued or comes within wait, or else nil.
func receive(requests <-chan *message, wait time.Duration) *message {
	if len(requests) > 0 {
		return <-requests
	}
	select {
	case request := <-requests:
		return request
	case <-time.After(wait):
		return nil
	}
}

// peek returns the n-th of the requests that are waiting, or nil if there are fewer.
func (b *backlog) peek(n int, requests <-chan *message) *message {
	for len(b.queue) <= n {
		if len(requests) == 0 {
			return nil
		}
		b.queue = append(b.queue, <-requests)
	}
	return b.queue[n]
}

// next removes and returns the oldest request in the backlog, or nil.
func (b *backlog) next() *message {
	if len(b.queue) == 0 {
		return nil
	}
	request := b.queue[0]
	b.queue = b.queue[1:]
	return request
}

// aborts reports whether a cell must be aborted.
func (b *backlog) aborts(request *message) bool {
	if request.arrived.Before(b.replied) {
		return true
	}
	if request.Session != b.session {
		return false
	}
	sent, err := time.Parse(time.RFC3339, request.Date)
	return err == nil && sent.After(b.from) && sent.Before(b.to)
}
