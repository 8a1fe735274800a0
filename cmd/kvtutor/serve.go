package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/engine"
	"kvtutor/engine/server"
)

func (a *app) serve() *cobra.Command {
	var address, password string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: a.words.T("serve.short"),
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Every command leaves a little garbage, and the memory ceiling still bounds the heap.
			debug.SetGCPercent(400)
			// Commands run one at a time, so more threads would only wake each other.
			runtime.GOMAXPROCS(1)
			return a.runServer(cmd, address, engine.New(engine.Options{
				Seed: a.seed, Start: time.Now(), Wall: true, Ceiling: a.limits.ceiling, StepLimit: a.limits.steps,
				Password: cmp.Or(password, os.Getenv("KVTUTOR_PASSWORD")),
			}))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&address, "listen", "127.0.0.1:6380", a.words.T("serve.flag_listen"))
	flags.StringVar(&password, "password", "", a.words.T("serve.flag_password"))
	return cmd
}

func (a *app) runServer(cmd *cobra.Command, address string, e *engine.Engine) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	e.SetContext(ctx)
	s := server.New(e, server.Options{Dropped: func(client net.Addr, why error) {
		said := text.M("serve.dropped", "client", client.String(), "reason", fmt.Sprintf("%q", why))
		if errors.Is(why, server.ErrHTTP) {
			said = text.M("serve.dropped_http", "client", client.String())
		}
		fmt.Fprintln(cmd.ErrOrStderr(), a.words.Say(said))
	}, Faulted: func(f *server.Fault) {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s\n%s", a.words.T("serve.fault", "cause", fmt.Sprintf("%q", f.Cause)), f.Stack)
	}})
	listener, err := listen(s, address)
	if err != nil {
		return err
	}
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	fmt.Fprintln(cmd.OutOrStdout(), a.words.T("serve.listening", "address", listener.Addr().String(), "host", host, "port", port))
	s.Serve(ctx, listener)
	return nil
}

// listen opens the address of a --listen flag, or says what to do about it.
func listen(s *server.Server, address string) (net.Listener, error) {
	listener, err := s.Listen(address)
	switch {
	case errors.Is(err, server.ErrNeedsPassword):
		return nil, text.Fail("serve.needs_password", "address", address)
	case err != nil:
		return nil, text.Fail("serve.cannot_listen", "error", err.Error())
	}
	return listener, nil
}
