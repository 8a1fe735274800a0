package main

import (
	"github.com/spf13/cobra"

	"kvtutor/lessons/pack"
)

func (a *app) show() *cobra.Command {
	var solution bool
	cmd := &cobra.Command{
		Use:               "show LESSON[/STEP]",
		Short:             a.words.T("cli.show"),
		Args:              takes(1, 1),
		ValidArgsFunction: a.completePlace,
		RunE: func(cmd *cobra.Command, args []string) error {
			lesson, step, err := a.find(args[0])
			if err != nil {
				return err
			}
			steps := lesson.Steps
			if step != nil {
				steps = []*pack.Step{step}
			}
			if solution {
				return a.printer(cmd, false).Solutions(cmd.Context(), steps, a.seed)
			}
			return a.printer(cmd, false).Steps(steps, a.seed)
		},
	}
	cmd.Flags().BoolVar(&solution, "solution", false, a.words.T("cli.flag_solution"))
	return cmd
}
