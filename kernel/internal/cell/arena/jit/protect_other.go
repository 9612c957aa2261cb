//go:build !linux

package jit

import "errors"

func protect([]byte, bool) error { return errors.ErrUnsupported }
