package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kvtutor/content/text"
)

func misuse(cmd *cobra.Command, what text.Message) error {
	return text.Fail("cli.misuse", "error", what, "usage", cmd.UseLine(), "command", cmd.CommandPath())
}

// badFlag puts pflag's complaint into the learner's language.
func badFlag(cmd *cobra.Command, err error) error {
	what := text.Of(err)
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		dashes := "--"
		if unknown.GetSpecifiedShortnames() != "" {
			dashes = "-"
		}
		what = text.M("usage.unknown_flag", "flag", strconv.Quote(dashes+unknown.GetSpecifiedName()))
	} else if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		what = text.M("usage.no_value", "flag", bare.GetFlag().Name)
	} else if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		what = text.M("usage.bad_value", "flag", bad.GetFlag().Name, "value", strconv.Quote(bad.GetValue()), "help", strings.ReplaceAll(bad.GetFlag().Usage, "`", ""))
	}
	return misuse(cmd, what)
}

// takes accepts from least to most arguments, and otherwise shows the usage.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return misuse(cmd, text.M("usage.too_few"))
		case len(args) > most:
			return misuse(cmd, text.M("usage.too_many", "argument", strconv.Quote(args[most])))
		}
		return nil
	}
}

// onlyCommands refuses a word that names none of a command's subcommands.
func onlyCommands(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	cmd.SuggestionsMinimumDistance = 2
	name := strconv.Quote(args[0])
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return misuse(cmd, text.M("usage.near_command", "name", name, "near", near[0]))
	}
	return misuse(cmd, text.M("usage.unknown_command", "name", name))
}
