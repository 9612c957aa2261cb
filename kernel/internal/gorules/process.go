package gorules

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"

	"hypergame/kernel/internal/gorules/child"
)

const maxFrame = 1 << 30

var errGarbled = errors.New("the rules' answer is garbled: does a goroutine that they started call yield or println?")

// A process is a running program of a cell.
type process struct {
	cmd              *exec.Cmd
	requests, output *os.File
	reader           *bufio.Reader // of output
	frame            []byte
	done             chan struct{} // closed once cmd has been waited for
}

// A crash is the error for a process that ended during a request.
type crash struct {
	at     []byte // the payload of a Failed frame, if one came
	report string // from the Go runtime, if any
	status string // such as "exit status 3"
}

func (c *crash) Error() string { return c.status }

func startProcess(path string) (*process, error) {
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	output, stdout, err := os.Pipe()
	if err != nil {
		requests.Close()
		return nil, err
	}
	defer stdout.Close()
	enlargePipe(output)
	cmd := exec.Command(path)
	cmd.Stdin = stdin
	cmd.Stdout = stdout
	cmd.Stderr = stdout
	cmd.Env = append(os.Environ(), "GODEBUG=", "GOTRACEBACK=single")
	if err := cmd.Start(); err != nil {
		requests.Close()
		output.Close()
		os.Remove(path) // in case the cached copy is damaged
		return nil, fmt.Errorf("cannot start the compiled rules: %w", err)
	}
	p := &process{cmd: cmd, requests: requests, output: output, reader: bufio.NewReaderSize(output, 1<<16), done: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // asCrash reads the status
		close(p.done)
	}()
	return p, nil
}

// kill ends the process and any wait for it. It may be called at any time.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	p.requests.Close()
	p.output.Close()
}

func (p *process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// send writes a request. If the process has ended, next will say so.
func (p *process) send(request []byte) {
	if len(request) > 0 {
		_, _ = p.requests.Write(request)
	}
}

// next returns the next frame, valid until the following call, and gives the
// text before it to the printer.
func (p *process) next(text *printer) (kind byte, payload []byte, err error) {
	for {
		if _, err := p.reader.Peek(1); err != nil {
			return 0, nil, err
		}
		ahead, _ := p.reader.Peek(p.reader.Buffered())
		n := bytes.IndexByte(ahead, child.Mark[0])
		if n < 0 {
			n = len(ahead)
		} else if n == 0 {
			ahead, _ = p.reader.Peek(len(child.Mark))
			if string(ahead) == child.Mark {
				return p.readFrame()
			}
			n = 1 // it is ordinary text that starts like a mark
		}
		text.add(ahead[:n])
		_, _ = p.reader.Discard(n) // they are buffered
	}
}

func (p *process) readFrame() (kind byte, payload []byte, err error) {
	head, err := p.read(len(child.Mark) + 1 + 8)
	if err != nil {
		return 0, nil, err
	}
	kind = head[len(child.Mark)]
	size := binary.NativeEndian.Uint64(head[len(child.Mark)+1:])
	if size > maxFrame {
		return 0, nil, errGarbled
	}
	payload, err = p.read(int(size) + len(child.Mark))
	if err != nil {
		return 0, nil, err
	}
	if string(payload[size:]) != child.Mark {
		return 0, nil, errGarbled
	}
	return kind, payload[:size], nil
}

func (p *process) read(n int) ([]byte, error) {
	p.frame = slices.Grow(p.frame[:0], n)[:n]
	_, err := io.ReadFull(p.reader, p.frame)
	return p.frame, err
}

// asCrash returns a [*crash] if err is the end of the output, and otherwise err.
func (p *process) asCrash(err error, at []byte, report string) error {
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	<-p.done
	return &crash{at, report, p.cmd.ProcessState.String()}
}
