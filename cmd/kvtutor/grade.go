package main

import (
	"cmp"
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
	var output reportFlags
	var steps int64
	cmd := &cobra.Command{
		Use:   "grade FILE...",
		Short: a.words.T("report.grade"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := output.check(cmd); err != nil {
				return err
			}
			if steps < 1 || steps > report.MaxAttemptSteps {
				return text.Fail("report.bad_steps", "limit", text.Number(report.MaxAttemptSteps))
			}
			p, err := a.pack()
			if err != nil {
				return err
			}
			if len(args) == 0 && term.IsTerminal(os.Stdin.Fd()) {
				return takes(1, 1)(cmd, args)
			}
			work, unread := a.readWork(cmd, args)
			r, err := report.Grade(cmd.Context(), p, work, report.Options{AttemptSteps: steps, Ceiling: a.limits.ceiling, Progress: a.gradingProgress(cmd)})
			if err != nil {
				return err
			}
			r.Refused = append(unread, r.Refused...)
			if len(r.Learners) > 0 {
				err = output.write(cmd, r, a.words)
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
	output.add(cmd.Flags(), a.words)
	cmd.Flags().Int64Var(&steps, "replay-steps", report.DefaultAttemptSteps, a.words.T("report.flag_steps"))
	cmd.Flags().BoolVar(&a.exam, "exam", false, a.words.T("report.flag_exam"))
	return cmd
}

func (a *app) readWork(cmd *cobra.Command, args []string) (work []report.Work, unread []report.Refusal) {
	paths, unread := filesOf(args)
	for _, path := range paths {
		switch s, err := readSubmission(cmd, path); {
		case err != nil:
			unread = append(unread, report.Refusal{Source: path, Why: text.Of(err)})
		case s.Exam && !a.exam:
			unread = append(unread, report.Refusal{Source: path, Why: text.M("report.is_exam")})
		case a.exam && !s.Exam:
			unread = append(unread, report.Refusal{Source: path, Why: text.M("report.is_practice")})
		default:
			work = append(work, report.Work{Name: s.Name, File: path, Pack: s.Pack, PackHash: s.PackHash, Transcripts: s.Transcripts, Claims: s.Passes})
		}
	}
	return work, unread
}

// filesOf takes a folder for the JSON files in it, as Windows has no shell to expand a pattern.
func filesOf(args []string) (paths []string, empty []report.Refusal) {
	if len(args) == 0 {
		return []string{"-"}, nil
	}
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil || !info.IsDir() {
			paths = append(paths, arg)
			continue
		}
		entries, err := os.ReadDir(arg)
		before := len(paths)
		for _, entry := range entries {
			// macOS leaves a hidden twin beside each file that it copies to a stick.
			if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".json") && !strings.HasPrefix(name, ".") {
				paths = append(paths, filepath.Join(arg, name))
			}
		}
		if len(paths) == before {
			empty = append(empty, report.Refusal{Source: arg, Why: text.Of(cmp.Or(err, text.Fail("report.no_files")))})
		}
	}
	return paths, empty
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
