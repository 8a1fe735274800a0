package main

import (
	"github.com/spf13/cobra"

	"kvtutor/lessons/tutor"
)

func (a *app) check() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:               "check LESSON/STEP [FILE]",
		Short:             a.words.T("cli.check"),
		Args:              takes(1, 2),
		ValidArgsFunction: a.completePlace,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.options()
			if err != nil {
				return err
			}
			file, err := a.input(cmd, args[1:])
			if err != nil {
				return err
			}
			session, out := tutor.New(options), a.printer(cmd, asJSON)
			if err := session.Check(cmd.Context(), args[0], file, out.Trouble); err != nil {
				return err
			}
			verdict := session.Snapshot()
			if err := out.Verdict(verdict); err != nil || verdict.Step.Passed {
				return err
			}
			return errFailed
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, a.words.T("cli.flag_json"))
	return cmd
}
