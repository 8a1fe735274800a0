package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/tutor"
	"kvtutor/tui"
)

// runScreen runs the full-screen tutor, on whatever open opens.
func (a *app) runScreen(cmd *cobra.Command, open func(*tutor.Session, context.Context) error) error {
	if !term.IsTerminal(os.Stdin.Fd()) || !term.IsTerminal(os.Stdout.Fd()) {
		return text.Fail("cli.no_terminal")
	}
	options, err := a.options()
	if err != nil {
		return err
	}
	if chosen, ok := text.ParseLang(options.Book.Get(progress.Language)); ok && a.lang == "" {
		options.Lang = chosen
	}
	session := tutor.New(options)
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return tui.Run(ctx, session, tui.Options{
		Input: os.Stdin, Output: os.Stdout, Environ: os.Environ(), Suspend: true,
		Open: func(ctx context.Context) error { return open(session, ctx) },
	})
}
