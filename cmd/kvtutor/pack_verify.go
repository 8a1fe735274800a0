package main

import (
	"github.com/spf13/cobra"

	"kvtutor/lessons/pack"
	"kvtutor/lessons/verify"
)

func (a *app) packVerify() *cobra.Command {
	var only []string
	var costs bool
	cmd := &cobra.Command{
		Use:   "verify [DIR]",
		Short: a.words.T("cli.pack_verify"),
		Args:  takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				a.packDir = args[0]
			}
			p, err := a.pack()
			report := verify.Report{Problems: pack.ProblemsOf(err)}
			if err == nil {
				report, err = verify.Pack(cmd.Context(), p, a.seed, only...)
			}
			if err != nil && report.Problems == nil {
				return err
			}
			if err := a.printer(cmd, false).Proof(report, a.packDir, costs); err != nil || report.Problems == nil {
				return err
			}
			return errFailed
		},
	}
	cmd.Flags().StringSliceVar(&only, "only", nil, a.words.T("cli.flag_only"))
	cmd.Flags().BoolVar(&costs, "costs", false, a.words.T("cli.flag_costs"))
	return cmd
}
