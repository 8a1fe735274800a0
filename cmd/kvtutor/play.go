package main

import (
	"github.com/spf13/cobra"

	"kvtutor/lessons/tutor"
)

func (a *app) play() *cobra.Command {
	return &cobra.Command{
		Use:   "play",
		Short: a.words.T("cli.play"),
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.runScreen(cmd, (*tutor.Session).OpenSandbox)
		},
	}
}
