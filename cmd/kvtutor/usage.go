package main

import (
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kvtutor/content/text"
)

// namedLanguage finds --lang ahead of cobra, whose commands are made with their help already in words.
// Whatever is wrong with the arguments is for cobra to report.
func namedLanguage(args []string) (text.Lang, bool) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.SetOutput(io.Discard)
	flags.BoolP("help", "h", false, "")
	code := flags.String("lang", "", "")
	_ = flags.Parse(args)
	return text.ParseLang(*code)
}

// translateHelp puts cobra's own words into the learner's language.
func (a *app) translateHelp(root *cobra.Command) {
	root.PersistentFlags().BoolP("help", "h", false, a.words.T("usage.flag_help"))
	root.Flags().BoolP("version", "v", false, a.words.T("usage.flag_version"))
	cobra.AddTemplateFunc("sayDefaults", func(usages string) string {
		return regexp.MustCompile(`(?m) \(default (".*"|[\d.]+\w*)\)$`).ReplaceAllString(usages, a.words.T("usage.default", "value", "${1}"))
	})
	root.SetUsageTemplate(strings.NewReplacer(
		"Usage:", a.words.T("usage.usage"),
		"Available Commands:", a.words.T("usage.commands"),
		"Global Flags:", a.words.T("usage.global_flags"),
		"Flags:", a.words.T("usage.flags"),
		".FlagUsages", ".FlagUsages | sayDefaults",
		`Use "{{.CommandPath}} [command] --help" for more information about a command.`, a.words.T("usage.more", "command", "{{.CommandPath}}"),
	).Replace(root.UsageTemplate()))
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if name := cmd.Name(); name == "help" || name == "completion" {
			cmd.Short, cmd.Long = a.words.T("usage."+name), ""
			for _, shell := range cmd.Commands() {
				shell.Short = a.words.T("usage.shell", "shell", shell.Name())
			}
		}
	}
}
