package jupyter

import "time"

// Jupyter's server discards output past 1,000 messages or 1 MB of printed text a
// second, taken over three seconds, and counts afresh with each cell. With a
// second's worth allowed at once, these rates use four fifths of that at most.
const (
	messagesPerSecond = 600
	bytesPerSecond    = 600_000
	burst             = time.Second
)

// A rateLimiter spaces out the messages of one cell. It is a token bucket, represented by the time
// at which all the messages so far will have been paid for.
type rateLimiter struct{ paid time.Time }

// charge accounts for a message that was sent.
func (p *rateLimiter) charge(now time.Time, kind string, bytes int) {
	cost := time.Second / messagesPerSecond
	if kind == "stream" {
		cost = max(cost, time.Duration(bytes)*time.Second/bytesPerSecond)
	}
	if p.paid.Before(now) {
		p.paid = now
	}
	p.paid = p.paid.Add(cost)
}

// delay returns how long the next message must wait.
func (p *rateLimiter) delay(now time.Time) time.Duration {
	return max(p.paid.Sub(now.Add(burst)), 0)
}
