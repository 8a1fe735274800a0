package main

import (
	"github.com/spf13/cobra"
)

func (a *app) packCommands() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack",
		Short: a.words.T("cli.pack"),
		Args:  onlyCommands,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		a.packNew(),
		a.packVerify(),
	)
	return cmd
}
