package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"

	"kvtutor/lessons/tutor"
	"kvtutor/tui/plain"
)

// runPlain runs the tutor in lines. With nobody typing, Ctrl+C ends it as it would any filter.
func runPlain(ctx context.Context, session *tutor.Session, open func(context.Context) error) error {
	typing := term.IsTerminal(os.Stdin.Fd())
	options := plain.Options{Input: os.Stdin, Output: os.Stdout, Piped: !typing, Open: open}
	endings := []os.Signal{syscall.SIGTERM, syscall.SIGHUP}
	if typing {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		defer signal.Stop(interrupts)
		options.Interrupts = interrupts
	} else {
		endings = append(endings, os.Interrupt)
	}
	ctx, stop := signal.NotifyContext(ctx, endings...)
	defer stop()
	return plain.Run(ctx, session, options)
}
