package cpython

import (
	"bufio"
	"cmp"
	"embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

var (
	//go:embed bootstrap.py
	bootstrap string

	//go:embed hypergame_bridge/*.py
	server embed.FS
)

const serverPackage = "hypergame_bridge"

// The kinds of frame, as in channel.py. A frame is its length, its kind and its payload.
const (
	requestFrame byte = iota
	replyFrame
	raiseFrame
	cancelFrame // answers a request with KeyboardInterrupt
	stdoutFrame
	stderrFrame
)

// Variable is the environment variable that names the CPython to use.
const Variable = "HYPERGAME_PYTHON"

// ErrNoPython is the cause when there is no CPython to be found.
var ErrNoPython = errors.New("there is no CPython for Python's libraries: install one from python.org or with conda, or name yours in $" + Variable)

// Interpreter returns the path of the CPython that $HYPERGAME_PYTHON names, or else of Jupyter's
// own, or else of the one on PATH.
func Interpreter() (string, error) {
	if named := os.Getenv(Variable); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("$%s: %w", Variable, err)
		}
		return filepath.Abs(path)
	}
	var candidates []string
	// The command line names the interpreter of a virtual environment, where /proc's link does not.
	if command, err := os.ReadFile("/proc/" + cmp.Or(os.Getenv("JPY_PARENT_PID"), "none") + "/cmdline"); err == nil {
		program, _, _ := strings.Cut(string(command), "\x00")
		if strings.HasPrefix(filepath.Base(program), "python") {
			candidates = append(candidates, program)
		}
	}
	if jupyter, err := exec.LookPath("jupyter"); err == nil {
		candidates = append(candidates, filepath.Join(filepath.Dir(jupyter), "python3"))
	}
	for _, candidate := range append(candidates, "python3", "python") {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", ErrNoPython
}

// A process is a running CPython with the server in it.
type process struct {
	cmd      *exec.Cmd
	input    *os.File
	preamble []byte        // the server's source, until the first frame takes it along
	frames   chan []byte   // closed after the last
	ended    chan struct{} // closed once cmd has been waited for

	// What C code and subprocesses print goes to a file. Unlike a second pipe, that can be
	// read up to the moment of a frame, which keeps the two in order.
	log     *os.File
	logRead int64
}

func startProcess(path string) (*process, error) {
	p := &process{preamble: serverSource(), frames: make(chan []byte, 1), ended: make(chan struct{})}
	var errLog error
	p.log, errLog = os.CreateTemp("", "hypergame-python-")
	stdin, input, errInput := os.Pipe()
	output, stdout, errOutput := os.Pipe()
	defer stdin.Close()
	defer stdout.Close()
	p.input = input
	err := errors.Join(errLog, errInput, errOutput)
	if err == nil {
		os.Remove(p.log.Name()) // Windows refuses, until stop tries again
		p.cmd = exec.Command(path, "-u", "-c", bootstrap)
		p.cmd.Stdin = stdin
		p.cmd.Stdout = stdout
		p.cmd.Stderr = p.log
		p.cmd.SysProcAttr = childAttributes()
		started := make(chan error)
		go p.run(started, output)
		err = <-started
	}
	if err != nil {
		p.log.Close()
		input.Close()
		output.Close()
		return nil, fmt.Errorf("cannot start %s: %w", path, err)
	}
	go p.readFrames(output)
	return p, nil
}

// serverSource returns a line of JSON, with the source of each of the server's modules by its name.
func serverSource() []byte {
	sources := map[string]string{}
	files, _ := server.ReadDir(serverPackage) // they are embedded
	for _, file := range files {
		text, _ := server.ReadFile(serverPackage + "/" + file.Name())
		name := serverPackage + "." + strings.TrimSuffix(file.Name(), ".py")
		sources[strings.TrimSuffix(name, ".__init__")] = string(text)
	}
	line, _ := json.Marshal(sources) // strings never fail
	return append(line, '\n')
}

// run starts the command and waits for it. It keeps its thread, with whose end Linux ends the child.
func (p *process) run(started chan<- error, output *os.File) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := p.cmd.Start()
	started <- err
	if err != nil {
		return
	}
	_ = p.cmd.Wait() // whoever needs the status reads it
	close(p.ended)
	_ = output.SetReadDeadline(time.Now().Add(100 * time.Millisecond)) // a fork may still hold the pipe
}

func (p *process) readFrames(output *os.File) {
	defer close(p.frames)
	defer output.Close()
	reader := bufio.NewReaderSize(output, 1<<16)
	if _, err := reader.ReadBytes(0); err != nil { // see bootstrap.py
		return
	}
	var length [8]byte
	for {
		if _, err := io.ReadFull(reader, length[:]); err != nil {
			return
		}
		frame := make([]byte, binary.LittleEndian.Uint64(length[:]))
		if _, err := io.ReadFull(reader, frame); err != nil {
			return
		}
		p.frames <- frame
	}
}

// write sends a frame, and never blocks. The next is written only after the child has read this
// one. If the child has ended, frames will be closed.
func (p *process) write(frame []byte) {
	const fitsInAnyPipe = 4096
	if p.preamble != nil {
		frame = append(p.preamble, frame...)
		p.preamble = nil
	}
	if len(frame) <= fitsInAnyPipe {
		_, _ = p.input.Write(frame)
		return
	}
	go func() { _, _ = p.input.Write(frame) }()
}

// copyLog prints what has been added to the log.
func (p *process) copyLog(printText func(string)) {
	var first [1]byte
	if n, _ := p.log.ReadAt(first[:], p.logRead); n == 0 {
		return
	}
	info, err := p.log.Stat()
	if err != nil {
		return
	}
	buffer := make([]byte, min(info.Size()-p.logRead, 1<<20))
	for p.logRead < info.Size() && err == nil {
		var n int
		n, err = p.log.ReadAt(buffer, p.logRead)
		p.logRead += int64(n)
		printText(strings.ToValidUTF8(string(buffer[:n]), "\uFFFD"))
	}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// stop closes the pipe, gives the child some time to flush its files and exit, and then kills it.
// It prints the child's last words.
func (p *process) stop(patience time.Duration, printText func(string)) {
	p.input.Close()
	go func() {
		for range p.frames { //nolint:revive // the child must not block on what it prints
		}
	}()
	select {
	case <-p.ended:
	case <-time.After(patience):
		kill(p.cmd.Process)
		<-p.ended
	}
	p.copyLog(printText)
	p.log.Close()
	os.Remove(p.log.Name())
}
