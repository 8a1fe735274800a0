package main

import (
	"cmp"
	"context"
	"net"
	"os"

	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/engine/server"
	"kvtutor/lessons/tutor"
)

func (a *app) play() *cobra.Command {
	var address, password string
	cmd := &cobra.Command{
		Use:   "play",
		Short: a.words.T("cli.play"),
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case address == "" && password != "":
				return text.Fail("live.password_alone")
			case address == "":
				return a.runScreen(cmd, (*tutor.Session).OpenSandbox)
			}
			ctx, stop := context.WithCancel(cmd.Context())
			defer stop()
			return a.runScreen(cmd, func(session *tutor.Session, _ context.Context) error {
				return session.Share(ctx, cmp.Or(password, os.Getenv("KVTUTOR_PASSWORD")), func(s *server.Server) (net.Listener, error) {
					return listen(s, address)
				})
			})
		},
	}
	cmd.Flags().StringVar(&address, "listen", "", a.words.T("live.flag_listen"))
	cmd.Flags().StringVar(&password, "password", "", a.words.T("serve.flag_password"))
	return cmd
}
