package main

import (
	"time"

	"github.com/spf13/cobra"

	"kvtutor/lessons/review"
)

func (a *app) review() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "review [FILE]",
		Short: a.words.T("review.short"),
		Long:  a.words.T("review.long"),
		Args:  takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := a.input(cmd, args)
			if err != nil {
				return err
			}
			report, err := review.Read(file, time.Now())
			if err != nil {
				return err
			}
			if err = a.printer(cmd, asJSON).Review(report); err == nil && len(report.Findings) > 0 {
				return errFailed
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, a.words.T("cli.flag_json"))
	return cmd
}
