package main

import (
	"context"

	"github.com/spf13/cobra"

	"kvtutor/lessons/tutor"
)

func (a *app) learn() *cobra.Command {
	return &cobra.Command{
		Use:               "learn [LESSON[/STEP]]",
		Short:             a.words.T("cli.learn"),
		Args:              takes(0, 1),
		ValidArgsFunction: a.completePlace,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.runScreen(cmd, (*tutor.Session).Resume)
			}
			// A wrong name is told before the screen opens.
			if _, _, err := a.find(args[0]); err != nil {
				return err
			}
			return a.runScreen(cmd, func(s *tutor.Session, ctx context.Context) error { return s.Open(ctx, args[0]) })
		},
	}
}
