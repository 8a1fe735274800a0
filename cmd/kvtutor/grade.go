package main

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/lessons/report"
)

func (a *app) grade() *cobra.Command {
	var formatName string
	cmd := &cobra.Command{
		Use:   "grade FILE...",
		Short: a.words.T("report.grade"),
		RunE: func(cmd *cobra.Command, args []string) error {
			format, err := report.ParseFormat(formatName)
			if err != nil {
				return err
			}
			p, err := a.pack()
			if err != nil {
				return err
			}
			if len(args) == 0 && term.IsTerminal(os.Stdin.Fd()) {
				return takes(1, 1)(cmd, args)
			}
			work, unread := a.readWork(cmd, args)
			r, err := report.Grade(cmd.Context(), p, work, report.Options{Ceiling: a.limits.ceiling, Progress: a.gradingProgress(cmd)})
			if err != nil {
				return err
			}
			r.Refused = append(unread, r.Refused...)
			if len(r.Learners) > 0 {
				err = r.Write(cmd.OutOrStdout(), format, a.words)
			} else {
				err = text.Fail("report.nothing_graded")
			}
			for _, refusal := range r.Refused {
				cmd.PrintErrln(refusal.Say(a.words))
			}
			if err == nil && len(r.Refused) > 0 {
				return errFailed
			}
			return err
		},
	}
	cmd.Flags().StringVar(&formatName, "format", string(report.Table), a.words.T("report.flag_format"))
	cmd.Flags().BoolVar(&a.exam, "exam", false, a.words.T("report.flag_exam"))
	return cmd
}

func (a *app) readWork(cmd *cobra.Command, args []string) (work []report.Work, unread []report.Refusal) {
	for _, path := range filesOf(args) {
		switch s, err := readSubmission(cmd, path); {
		case err != nil:
			unread = append(unread, report.Refusal{Source: path, Why: text.Of(err)})
		case s.Exam && !a.exam:
			unread = append(unread, report.Refusal{Source: path, Why: text.M("report.is_exam")})
		case a.exam && !s.Exam:
			unread = append(unread, report.Refusal{Source: path, Why: text.M("report.is_practice")})
		default:
			work = append(work, report.Work{Name: s.Name, File: path, Pack: s.Pack, PackHash: s.PackHash, Transcripts: s.Transcripts})
		}
	}
	return work, unread
}

// filesOf takes a folder for the JSON files in it, as Windows has no shell to expand a pattern.
func filesOf(args []string) (paths []string) {
	if len(args) == 0 {
		return []string{"-"}
	}
	for _, arg := range args {
		entries, err := os.ReadDir(arg)
		if err != nil {
			paths = append(paths, arg)
		}
		for _, entry := range entries {
			if strings.EqualFold(filepath.Ext(entry.Name()), ".json") {
				paths = append(paths, filepath.Join(arg, entry.Name()))
			}
		}
	}
	return paths
}

// gradingProgress rewrites one line of a terminal, and gives a log a line every so often.
func (a *app) gradingProgress(cmd *cobra.Command) func(done, total int) {
	every, form, last := time.Second, "%s\n", time.Now()
	live := term.IsTerminal(os.Stderr.Fd()) && os.Getenv("TERM") != "dumb"
	if live {
		every, form = time.Second/10, "\r%s"
	}
	return func(done, total int) {
		if done == total && live {
			cmd.PrintErr("\r\x1b[K")
		} else if time.Since(last) >= every {
			last = time.Now()
			cmd.PrintErrf(form, a.words.T("report.grading", "percent", 100*done/total))
		}
	}
}
