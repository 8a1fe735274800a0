package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"kvtutor/lessons/tutor"
)

func (a *app) exec() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "exec [FILE]",
		Short: a.words.T("cli.exec"),
		Args:  takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := a.input(cmd, args)
			if err != nil {
				return err
			}
			session, out := tutor.New(tutor.Options{Seed: a.seed, Lang: a.words.Lang(), Setups: a.limits.setups()}), a.printer(cmd, asJSON)
			err = session.Exec(cmd.Context(), out.KeepingUpWith(file), out.Entry)
			if err = cmp.Or(err, out.Flush()); err == nil && out.Refusals() > 0 {
				return errFailed
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, a.words.T("cli.flag_json"))
	return cmd
}
