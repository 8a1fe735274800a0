package main

import (
	"io"

	mango "github.com/muesli/mango-cobra"
	"github.com/muesli/roff"
	"github.com/spf13/cobra"
)

// man is for whoever packages the program, so help does not list it.
func (a *app) man() *cobra.Command {
	return &cobra.Command{
		Use:    "man",
		Short:  a.words.T("usage.man"),
		Hidden: true,
		Args:   takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			page, err := mango.NewManPage(1, cmd.Root())
			if err != nil {
				return err
			}
			page = page.WithSection(a.words.T("usage.man_status"), a.words.T("usage.man_status_text"))
			_, err = io.WriteString(cmd.OutOrStdout(), page.Build(roff.NewDocument())+"\n")
			return err
		},
	}
}
