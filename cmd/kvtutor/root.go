package main

import (
	"cmp"
	"runtime/debug"

	"github.com/spf13/cobra"

	"kvtutor/engine/core"
	"kvtutor/lessons/pack"
	"kvtutor/lessons/tutor"
)

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "kvtutor",
		Short:         a.words.T("cli.root"),
		Long:          a.words.T("cli.root_long"),
		Version:       a.words.T("cli.version", "version", version(), "redis", core.RedisVersion),
		Args:          onlyCommands,
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			return cmp.Or(a.chooseLanguage(), a.limits.apply())
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.runScreen(cmd, (*tutor.Session).Resume)
		},
	}
	root.SetVersionTemplate("kvtutor {{.Version}}\n")
	root.SetFlagErrorFunc(badFlag)
	flags := root.PersistentFlags()
	flags.StringVar(&a.lang, "lang", "", a.words.T("cli.flag_lang"))
	flags.StringVar(&a.packDir, "pack", "", a.words.T("cli.flag_pack"))
	flags.StringVar(&a.dataDir, "data-dir", "", a.words.T("cli.flag_data_dir"))
	flags.Uint64Var(&a.seed, "seed", pack.DefaultSeed, a.words.T("cli.flag_seed"))
	a.screen.add(flags, a.words)
	a.limits.add(flags, a.words)
	root.AddCommand(
		a.learn(),
		a.play(),
		a.list(),
		a.show(),
		a.check(),
		a.exec(),
		a.review(),
		a.labs(),
		a.serve(),
		a.workshop(),
		a.packCommands(),
		a.man(),
		a.sitExam(),
		a.submit(),
		a.importWork(),
		a.grade(),
	)
	a.translateHelp(root)
	return root
}

// version is the one that the Go tool stamped on the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
