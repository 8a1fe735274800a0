package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/lessons/lab"
	"kvtutor/tui/printer"
	"kvtutor/tui/theme"
)

func (a *app) labs() *cobra.Command {
	labs := &cobra.Command{
		Use:   "lab NAME",
		Short: a.words.T("lab.command"),
		// Cobra gets here only without a lab's name, and then its flags mean nothing.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return text.Fail("lab.unknown", "name", args[0], "labs", strings.Join(lab.Names(), ", "))
		},
	}
	for _, l := range lab.All() {
		cmd := &cobra.Command{Use: l.Name, Short: a.words.Say(l.Title()), Args: takes(0, 0), RunE: a.runLab}
		cmd.Flags().Bool("json", false, a.words.T("cli.flag_json"))
		for _, s := range l.Settings {
			usage := a.words.Say(l.About(s.Name))
			if s.Words != nil {
				usage += ": " + strings.Join(s.Words, ", ")
			}
			if s.Name == lab.ChartSetting {
				s.Default = "" // all of them
			}
			cmd.Flags().String(s.Name, s.Default, usage)
			_ = cmd.RegisterFlagCompletionFunc(s.Name, cobra.FixedCompletions(s.Choices(), cobra.ShellCompDirectiveNoFileComp))
		}
		labs.AddCommand(cmd)
	}
	return labs
}

func (a *app) runLab(cmd *cobra.Command, _ []string) error {
	flags, words := cmd.Flags(), []string{cmd.Name()}
	x, err := lab.Open(cmd.Name())
	if err != nil {
		return err
	}
	for _, name := range x.Lab.SettingNames() {
		if flags.Changed(name) {
			words = append(words, name, flags.Lookup(name).Value.String())
		}
	}
	if x, err = x.Apply(words...); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err = a.printLab(ctx, cmd, x); errors.Is(err, context.Canceled) {
		return text.Fail("tutor.stopped")
	}
	return err
}

func (a *app) printLab(ctx context.Context, cmd *cobra.Command, x lab.Experiment) error {
	asJSON, _ := cmd.Flags().GetBool("json")
	out, bench, erase := a.printer(cmd, asJSON), lab.Bench{Seed: a.seed, Ceiling: a.limits.ceiling, Alone: true}, func() {}
	if term.IsTerminal(os.Stderr.Fd()) && os.Getenv("TERM") != "dumb" {
		bench.Progress, erase = out.Gauge(a.page(os.Stderr))
	}
	if asJSON {
		summary, err := bench.Summary(ctx, x)
		if erase(); err != nil {
			return err
		}
		return out.Summary(summary)
	}
	run := bench.RunAll
	if cmd.Flags().Changed(lab.ChartSetting) {
		run = bench.Run
	}
	report, err := run(ctx, x)
	if erase(); err != nil {
		return err
	}
	return out.Charts(report, a.page(os.Stdout))
}

// page fits pictures to a terminal, or leaves them plain for a pipe.
func (a *app) page(out *os.File) printer.Page {
	const usual, widest = 80, 110
	page := printer.Page{Width: usual, Theme: theme.Theme{ASCII: a.screen.ascii}}
	if width, _, err := term.GetSize(out.Fd()); err == nil && width > 0 {
		page.Width = min(width, widest)
	}
	if colors := colorprofile.Detect(out, os.Environ()); colors > colorprofile.ASCII {
		page.Theme.Colors, page.Theme.Background = colors, backgrounds()[a.screen.theme]
	}
	return page
}
