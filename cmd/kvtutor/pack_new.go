package main

import (
	"github.com/spf13/cobra"

	"kvtutor/content/packs"
	"kvtutor/lessons/packdir"
)

func (a *app) packNew() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: a.words.T("packdir.new"),
		Args:  takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := packdir.Create(args[0], from, a.words.Lang())
			if err == nil {
				cmd.PrintErrln(a.words.T("packdir.created", "dir", args[0]))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&from, "from", packs.Starter, a.words.T("packdir.flag_from"))
	return cmd
}
