package main

import (
	"bytes"
	"cmp"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kvtutor/content/text"
	"kvtutor/lessons/report"
)

// reportFlags say where a report goes, and in which format.
type reportFlags struct {
	name, file string
	format     report.Format
}

func (f *reportFlags) add(flags *pflag.FlagSet, words *text.Catalog) {
	flags.StringVar(&f.name, "format", "", words.T("report.flag_format"))
	flags.StringVarP(&f.file, "output", "o", "", words.T("submission.flag_output"))
}

// check comes before the grading, which takes a while.
func (f *reportFlags) check(cmd *cobra.Command) (err error) {
	// "grade -o *.json" names a learner's file.
	if info, err := os.Stat(f.file); err == nil && info.Mode().IsRegular() {
		if _, err := readSubmission(cmd, f.file); err == nil {
			return text.Fail("report.would_overwrite", "file", f.file)
		}
	}
	f.format, err = report.ParseFormat(cmp.Or(f.name, string(report.FormatOf(f.file))))
	return err
}

func (f *reportFlags) write(cmd *cobra.Command, r *report.Report, words *text.Catalog) error {
	if f.file == "" || f.file == "-" {
		return r.Write(cmd.OutOrStdout(), f.format, words)
	}
	var data bytes.Buffer
	if f.format == report.CSV {
		data.WriteString("\ufeff") // without which Excel takes the names for another encoding
	}
	if err := r.Write(&data, f.format, words); err != nil {
		return err
	}
	return os.WriteFile(f.file, data.Bytes(), 0o666)
}
