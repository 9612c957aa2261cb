package cell

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand returns a command that ends with ctx.
func shellCommand(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: "cmd /C " + command} // cmd has quoting of its own
	return cmd
}
