package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/engine/config"
	"kvtutor/lessons/room"
	"kvtutor/tui/board"
	"kvtutor/tui/host"
)

// hosting holds the flags of workshop host.
type hosting struct {
	*workshop
	address, code, each, memory string
	steps                       int64
	noBoard                     bool
}

func (w *workshop) host() *cobra.Command {
	h := &hosting{workshop: w}
	cmd := &cobra.Command{
		Use: "host", Short: w.words.T("room.short_host"), Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return h.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&h.address, "listen", "127.0.0.1:2222", w.words.T("room.flag_listen"))
	flags.StringVar(&h.code, "code", "", w.words.T("room.flag_code"))
	flags.BoolVar(&w.exam, "exam", false, w.words.T("room.flag_exam"))
	flags.DurationVar(&w.timeLimit, "time-limit", 0, w.words.T("room.flag_time_limit"))
	flags.StringVar(&h.each, "learner-memory", fmt.Sprintf("%dmb", room.DefaultEach>>20), w.words.T("room.flag_each"))
	flags.StringVar(&h.memory, "room-memory", fmt.Sprintf("%dgb", room.DefaultMemory>>30), w.words.T("room.flag_memory"))
	flags.Int64Var(&h.steps, "step-limit", room.DefaultStepLimit, w.words.T("cli.flag_steps"))
	flags.BoolVar(&h.noBoard, "no-board", false, w.words.T("room.flag_no_board"))
	return cmd
}

// sizeFlag is 0 for a flag that was not given, which leaves the room its own size.
func sizeFlag(cmd *cobra.Command, flag, value string) (int64, error) {
	if !cmd.Flags().Changed(flag) {
		return 0, nil
	}
	size, err := config.ParseSize(value)
	if err != nil || size < leastCeiling {
		return 0, text.Fail("room.bad_size", "flag", flag, "least", fmt.Sprintf("%dmb", leastCeiling>>20))
	}
	return size, nil
}

func (h *hosting) roomOptions(cmd *cobra.Command) (o room.Options, err error) {
	o = room.Options{Seed: h.seed, Lang: h.words.Lang(), Code: h.code, TimeLimit: h.timeLimit}
	switch {
	case cmd.Flags().Changed("memory-ceiling"):
		return o, text.Fail("room.no_ceiling")
	case h.steps < 1:
		return o, text.Fail("cli.bad_steps")
	case cmd.Flags().Changed("step-limit"):
		o.StepLimit = h.steps
	}
	if o.Each, err = sizeFlag(cmd, "learner-memory", h.each); err != nil {
		return o, err
	}
	if o.Memory, err = sizeFlag(cmd, "room-memory", h.memory); err != nil {
		return o, err
	}
	if o.Pack, err = h.pack(); err != nil {
		return o, err
	}
	o.PackDir = h.packDir
	if _, missing := os.Stat(h.packDir); missing == nil { // otherwise it names a bundled pack
		o.PackDir, err = filepath.Abs(h.packDir)
	}
	return o, err
}

func (h *hosting) run(cmd *cobra.Command) error {
	o, err := h.roomOptions(cmd)
	if err != nil {
		return err
	}
	terminal, err := h.screen.terminal()
	if err != nil {
		return err
	}
	dir, err := h.dir(strings.ReplaceAll(o.Pack.ID, "/", "-"))
	if err != nil {
		return err
	}
	r, err := room.Open(dir, o)
	if err != nil {
		return err
	}
	h.opened = append(h.opened, r)
	r.TuneRuntime()
	log := func(m text.Message) { fmt.Fprintln(cmd.ErrOrStderr(), h.words.Say(m)) }
	server, err := host.New(r, host.Options{
		KeyFile: filepath.Join(h.data(), "host_key"), Lang: h.words.Lang(), ASCII: terminal.ASCII, Still: terminal.Still, NoMouse: terminal.NoMouse,
		Crashed: func(name string, cause error) { log(text.M("room.crash_log", "name", name, "error", cause.Error())) },
	})
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	listener, err := h.listen(cmd, r, server, dir)
	if err != nil {
		return err
	}
	var watched *room.Folder
	if !h.noBoard && h.screen.full() {
		// With connections of its own, reading a long transcript keeps nobody's line from being saved.
		if watched, err = room.Watch(dir); err != nil {
			return errors.Join(err, listener.Close())
		}
		h.opened = append(h.opened, watched)
		defer h.divertFaults(cmd, filepath.Join(dir, "faults.log"))()
	}
	var running sync.WaitGroup
	var shown error
	running.Go(func() { r.Run(ctx, func(err error) { log(text.Of(err)) }) })
	running.Go(func() {
		if err := r.Prepare(ctx); err != nil {
			log(text.Of(err))
		}
	})
	if watched != nil {
		running.Go(func() {
			defer stop()
			shown = board.Run(ctx, watched, board.Options{Words: h.words, Hosting: true}, terminal)
		})
	}
	err = server.Serve(ctx, listener)
	stop()
	running.Wait()
	fmt.Fprintln(cmd.OutOrStdout(), h.words.T("room.closed"))
	return cmp.Or(err, shown)
}

// divertFaults keeps standard error off the board, as Bubble Tea prints a learner's panic there.
func (h *hosting) divertFaults(cmd *cobra.Command, path string) (restore func()) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return func() {} // a spoilt board is better than a lost fault
	}
	from, _ := file.Seek(0, io.SeekEnd)
	terminal := os.Stderr
	os.Stderr = file
	return func() {
		os.Stderr = terminal
		if to, _ := file.Seek(0, io.SeekEnd); to > from {
			cmd.PrintErrln(h.words.T("room.faults", "file", path))
		}
		_ = file.Close()
	}
}

// listen opens the address, and says how to join.
func (h *hosting) listen(cmd *cobra.Command, r *room.Room, server *host.Server, dir string) (net.Listener, error) {
	listener, err := net.Listen("tcp", h.address)
	if err != nil {
		return nil, text.Fail("serve.cannot_listen", "error", err.Error())
	}
	line := host.JoinLine(listener.Addr())
	if err := r.Announce(line); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	fmt.Fprintln(cmd.OutOrStdout(), h.words.T("room.hosting", "line", line, "code", r.Code(), "fingerprint", server.Fingerprint(), "dir", dir))
	if at := listener.Addr().(*net.TCPAddr); at.IP.IsLoopback() {
		fmt.Fprintln(cmd.OutOrStdout(), h.words.T("room.only_here", "port", at.Port))
	}
	return listener, nil
}
