package main

import (
	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/lessons/tutor"
)

func (a *app) list() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: a.words.T("cli.list"),
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := a.pack()
			if err != nil {
				return err
			}
			book, warning := a.book(p)
			if warning != nil {
				cmd.PrintErrln(a.words.Say(text.Of(warning)))
			}
			menu, err := tutor.Menu(p, book, a.words.Lang())
			if err != nil {
				return err
			}
			return a.printer(cmd, asJSON).Menu(menu)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, a.words.T("cli.flag_json"))
	return cmd
}
