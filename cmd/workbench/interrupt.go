package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// How long a command has to notice an interrupt. The window first writes out unsaved work.
const (
	commandGrace = 200 * time.Millisecond
	windowGrace  = time.Second
)

// interruptible returns a context that ends on an interrupt. Some work, such as
// laying out an atlas, cannot be cancelled; so after the grace the process ends anyway.
func interruptible(grace time.Duration) context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	// The signals stay caught, since a second one would leave a save half done.
	ctx, _ := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		exit(context.Canceled)
	})
	return ctx
}
