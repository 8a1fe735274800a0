package main

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"kvtutor/content/text"
	"kvtutor/lessons/report"
	"kvtutor/lessons/room"
	"kvtutor/tui/board"
)

// workshop holds the flags that the workshop's commands share.
type workshop struct {
	*app
	name string
}

func (a *app) workshop() *cobra.Command {
	w := &workshop{app: a}
	cmd := &cobra.Command{
		Use: "workshop", Short: a.words.T("room.short"), Args: onlyCommands,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.PersistentFlags().StringVar(&w.name, "room", "", a.words.T("room.flag_room"))
	cmd.AddCommand(w.host(), w.board(), w.report())
	return cmd
}

// dir is the folder of the room that --room names, or else of another, or else of the one hosted last.
func (w *workshop) dir(otherwise string) (string, error) {
	rooms := filepath.Join(w.data(), "rooms")
	if w.name != "" && !regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`).MatchString(w.name) {
		return "", text.Fail("room.bad_room")
	}
	if name := cmp.Or(w.name, otherwise); name != "" {
		return filepath.Join(rooms, name), nil
	}
	return room.Latest(rooms)
}

func (w *workshop) watch() (*room.Folder, error) {
	dir, err := w.dir("")
	if err != nil {
		return nil, err
	}
	folder, err := room.Watch(dir)
	if err == nil {
		w.opened = append(w.opened, folder)
	}
	return folder, err
}

func (w *workshop) board() *cobra.Command {
	var o board.Options
	cmd := &cobra.Command{
		Use: "board", Short: w.words.T("room.short_board"), Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			folder, err := w.watch()
			if err != nil {
				return err
			}
			if o.Words = w.words; !w.screen.full() {
				drawn, err := board.Text(folder, o)
				fmt.Fprintln(cmd.OutOrStdout(), strings.TrimRight(drawn, "\n"))
				return err
			}
			terminal, err := w.screen.terminal()
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			return board.Run(ctx, folder, o, terminal)
		},
	}
	cmd.Flags().BoolVar(&o.Projector, "projector", false, w.words.T("room.flag_projector"))
	return cmd
}

func (w *workshop) report() *cobra.Command {
	var output reportFlags
	cmd := &cobra.Command{
		Use: "report", Short: w.words.T("room.short_report"), Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := output.check(cmd); err != nil {
				return err
			}
			graded, err := w.gradeRoom(cmd)
			if err != nil {
				return err
			}
			return output.write(cmd, graded, w.words)
		},
	}
	output.add(cmd.Flags(), w.words)
	return cmd
}

// gradeRoom replays the room's transcripts with the pack and the limits that it was hosted with.
func (w *workshop) gradeRoom(cmd *cobra.Command) (*report.Report, error) {
	folder, err := w.watch()
	if err != nil {
		return nil, err
	}
	info, err := folder.Info()
	if err != nil {
		return nil, err
	}
	w.packDir, w.exam = cmp.Or(w.packDir, info.PackDir), info.Exam
	p, err := w.pack()
	if err != nil {
		return nil, err
	}
	if p.ID != info.Pack {
		return nil, text.Fail("room.wrong_pack", "pack", info.Pack)
	}
	work, err := folder.Work()
	if err != nil {
		return nil, err
	}
	return report.Grade(cmd.Context(), p, work, report.Options{Hosted: true, Each: info.Each, StepLimit: info.StepLimit, Progress: w.gradingProgress(cmd)})
}
