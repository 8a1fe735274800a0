package main

import (
	"strings"

	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/lessons/tutor"
)

func (a *app) sitExam() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "exam --name NAME",
		Short: a.words.T("exam.command"),
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case strings.TrimSpace(a.learner) == "":
				return text.Fail("exam.no_name")
			case a.timeLimit < 0:
				return text.Fail("exam.bad_limit")
			}
			a.exam, a.seed = true, tutor.ExamSeed("", a.learner)
			err := a.runScreen(cmd, (*tutor.Session).Resume)
			if err == nil {
				cmd.PrintErrln(a.words.T("exam.finish"))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&a.learner, "name", "", a.words.T("exam.flag_name"))
	cmd.Flags().DurationVar(&a.timeLimit, "time-limit", 0, a.words.T("exam.flag_limit"))
	return cmd
}
