package jupyter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"

	"hypergame/kernel/internal/wire"
)

// A Connection says where a kernel listens and how its messages are signed.
type Connection struct {
	shell, control, stdin, iopub, heartbeat wire.Endpoint

	key []byte // empty for no signatures
}

// ReadConnection reads the connection file that Jupyter wrote for a kernel.
func ReadConnection(path string) (Connection, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return Connection{}, err
	}
	c, err := parseConnection(text)
	if err != nil {
		return Connection{}, fmt.Errorf("connection file %s: %w", path, err)
	}
	return c, nil
}

func parseConnection(text []byte) (Connection, error) {
	var file struct {
		Transport   string `json:"transport"`
		IP          string `json:"ip"`
		Shell       uint32 `json:"shell_port"`
		Control     uint32 `json:"control_port"`
		Stdin       uint32 `json:"stdin_port"`
		IOPub       uint32 `json:"iopub_port"`
		Heartbeat   uint32 `json:"hb_port"`
		Key         string `json:"key"`
		Scheme      string `json:"signature_scheme"`
		CurvePublic string `json:"curve_publickey"`
		CurveSecret string `json:"curve_secretkey"`
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return Connection{}, fmt.Errorf("not the JSON that Jupyter writes: %w", err)
	}
	switch {
	case file.CurvePublic != "" || file.CurveSecret != "":
		return Connection{}, errors.New("it asks for CurveZMQ encryption, which this kernel lacks; turn off Jupyter's transport encryption, or use the ipc transport")
	case file.Key != "" && cmp.Or(file.Scheme, "hmac-sha256") != "hmac-sha256":
		return Connection{}, fmt.Errorf("signature scheme %q is not supported; use hmac-sha256", file.Scheme)
	case file.Transport != "" && file.Transport != "tcp" && file.Transport != "ipc":
		return Connection{}, fmt.Errorf("transport %q is not supported; use tcp or ipc", file.Transport)
	case min(file.Shell, file.Control, file.Stdin, file.IOPub, file.Heartbeat) == 0:
		return Connection{}, errors.New("it must give shell_port, control_port, stdin_port, iopub_port and hb_port")
	}

	at := func(number uint32) wire.Endpoint {
		port := strconv.FormatUint(uint64(number), 10)
		if file.Transport == "ipc" {
			return wire.Endpoint{Network: "unix", Address: file.IP + "-" + port}
		}
		host := cmp.Or(file.IP, "127.0.0.1")
		if host == "*" {
			host = "0.0.0.0"
		}
		return wire.Endpoint{Network: "tcp", Address: net.JoinHostPort(host, port)}
	}
	return Connection{
		shell: at(file.Shell), control: at(file.Control), stdin: at(file.Stdin),
		iopub: at(file.IOPub), heartbeat: at(file.Heartbeat), key: []byte(file.Key),
	}, nil
}
