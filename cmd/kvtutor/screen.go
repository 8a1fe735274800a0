package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kvtutor/content/text"
	"kvtutor/lessons/packdir"
	"kvtutor/lessons/progress"
	"kvtutor/lessons/tutor"
	"kvtutor/tui"
	"kvtutor/tui/theme"
)

// screenFlags fit the full screen to a terminal.
type screenFlags struct {
	theme                 string
	ascii, still, noMouse bool
	plain                 bool
}

func (f *screenFlags) add(flags *pflag.FlagSet, words *text.Catalog) {
	flags.StringVar(&f.theme, "theme", "auto", words.T("screen.flag_theme"))
	flags.BoolVar(&f.plain, "plain", false, words.T("plain.flag"))
	flags.BoolVar(&f.ascii, "ascii", false, words.T("screen.flag_ascii"))
	flags.BoolVar(&f.still, "no-animation", false, words.T("screen.flag_no_animation"))
	flags.BoolVar(&f.noMouse, "no-mouse", false, words.T("screen.flag_no_mouse"))
}

func atTerminal() bool { return term.IsTerminal(os.Stdin.Fd()) && term.IsTerminal(os.Stdout.Fd()) }

// full reports whether a full screen is both possible and wanted.
func (f *screenFlags) full() bool { return atTerminal() && !f.plain && os.Getenv("TERM") != "dumb" }

// terminal is this process's terminal, as the flags fit it.
func (f *screenFlags) terminal() (tui.Options, error) {
	background, known := backgrounds()[f.theme]
	if !known {
		return tui.Options{}, text.Fail("screen.bad_theme")
	}
	return tui.Options{
		Input: os.Stdin, Output: os.Stdout, Environ: os.Environ(), Suspend: true,
		Background: background, ASCII: f.ascii, Still: f.still, NoMouse: f.noMouse,
	}, nil
}

// runScreen runs the tutor, on the full screen or in lines, on whatever open opens.
func (a *app) runScreen(cmd *cobra.Command, open func(*tutor.Session, context.Context) error) error {
	terminal, err := a.screen.terminal()
	if err != nil {
		return err
	}
	if !a.screen.plain && !atTerminal() {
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
	if a.packDir != "" && !a.exam {
		stop, err := packdir.Watch(cmd.Context(), a.packDir, session.Reload)
		defer stop()
		if err != nil {
			cmd.PrintErrln(a.words.Say(text.Of(err)))
		}
	}
	begin := func(ctx context.Context) error { return open(session, ctx) }
	if !a.screen.full() {
		return runPlain(cmd.Context(), session, begin)
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	// With threads to spare, the system puts a key ahead of a lab; Go's scheduler would queue it behind.
	const leastThreads = 8
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), leastThreads))
	terminal.Open = begin
	return tui.Run(ctx, session, terminal)
}

func backgrounds() map[string]theme.Background {
	return map[string]theme.Background{"auto": theme.Unknown, "dark": theme.Dark, "light": theme.Light}
}
