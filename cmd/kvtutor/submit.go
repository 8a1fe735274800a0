package main

import (
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/lessons/submission"
)

func (a *app) submit() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "submit --name NAME -o FILE",
		Short: a.words.T("submission.submit"),
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.learner == "" {
				return misuse(cmd, text.M("usage.no_value", "flag", "name"))
			}
			p, err := a.pack()
			if err != nil {
				return err
			}
			book, err := a.book(p)
			if err != nil {
				return err
			}
			s, err := submission.Of(a.learner, p, book)
			if err != nil {
				return err
			}
			if len(s.Transcripts) == 0 {
				cmd.PrintErrln(a.words.T("submission.no_work", "pack", p.ID))
			}
			if output == "" || output == "-" {
				return s.Write(cmd.OutOrStdout())
			}
			if err := s.Save(output); err != nil {
				return err
			}
			cmd.PrintErrln(a.words.T("submission.written", "file", output, "attempts", len(s.Transcripts), "passes", len(s.Passes)))
			return nil
		},
	}
	cmd.Flags().StringVar(&a.learner, "name", "", a.words.T("submission.flag_name"))
	cmd.Flags().StringVarP(&output, "output", "o", "", a.words.T("submission.flag_output"))
	cmd.Flags().BoolVar(&a.exam, "exam", false, a.words.T("report.flag_exam"))
	return cmd
}

func (a *app) importWork() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import [FILE]",
		Short: a.words.T("submission.import"),
		Args:  takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := a.pack()
			if err != nil {
				return err
			}
			file := append(args, "-")[0]
			s, err := readSubmission(cmd, file)
			if err == nil && s.Pack != p.ID {
				err = text.Fail("submission.other_pack", "theirs", strconv.Quote(s.Pack), "ours", p.ID)
			}
			if err != nil {
				return text.Fail("submission.not_imported", "file", file, "why", text.Of(err))
			}
			a.learner = s.Name
			book, err := a.book(p)
			if err != nil {
				return err
			}
			added, err := s.Import(book)
			if err == nil {
				cmd.PrintErrln(a.words.T("submission.imported", "attempts", added, "passes", len(book.Passes())))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&a.exam, "exam", false, a.words.T("report.flag_exam"))
	return cmd
}

// readSubmission reads a file or, for "-", standard input.
func readSubmission(cmd *cobra.Command, path string) (*submission.Submission, error) {
	if path == "-" {
		return submission.Read(cmd.InOrStdin())
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return submission.Read(file)
}
