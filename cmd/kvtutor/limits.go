package main

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/pflag"

	"kvtutor/content/text"
	"kvtutor/engine/config"
	"kvtutor/engine/core"
	"kvtutor/lessons/attempt"
)

// leastCeiling leaves the program itself room to run.
const leastCeiling = 64 << 20

// limitFlags bound what any engine of this program may take.
type limitFlags struct {
	size           string
	ceiling, steps int64
}

func (l *limitFlags) add(flags *pflag.FlagSet, words *text.Catalog) {
	flags.StringVar(&l.size, "memory-ceiling", fmt.Sprintf("%dgb", core.DefaultCeiling>>30), words.T("cli.flag_ceiling"))
	flags.Int64Var(&l.steps, "step-limit", core.DefaultStepLimit, words.T("cli.flag_steps"))
}

func (l *limitFlags) apply() (err error) {
	if l.ceiling, err = config.ParseSize(l.size); err != nil || l.ceiling < leastCeiling {
		return text.Fail("cli.bad_ceiling", "least", fmt.Sprintf("%dmb", leastCeiling>>20))
	}
	if l.steps < 1 {
		return text.Fail("cli.bad_steps")
	}
	// The engine keeps live data to half of this, and the collector does the rest.
	debug.SetMemoryLimit(l.ceiling)
	return nil
}

func (l *limitFlags) setups() *attempt.Setups {
	return &attempt.Setups{Ceiling: l.ceiling, StepLimit: l.steps, Alone: true}
}
