package engine

import (
	"sync"

	"kvtutor/engine/commands/bitcmd"
	"kvtutor/engine/commands/geocmd"
	"kvtutor/engine/commands/hashcmd"
	"kvtutor/engine/commands/hllcmd"
	"kvtutor/engine/commands/listcmd"
	"kvtutor/engine/commands/setcmd"
	"kvtutor/engine/commands/sortcmd"
	"kvtutor/engine/commands/zsetcmd"
	"kvtutor/engine/core"
)

var dispatch = sync.OnceValue(func() core.Dispatch {
	return core.NewDispatch(
		listcmd.Handlers(),
		setcmd.Handlers(),
		hashcmd.Handlers(),
		zsetcmd.Handlers(),
		bitcmd.Handlers(),
		geocmd.Handlers(),
		hllcmd.Handlers(),
		sortcmd.Handlers(),
	)
})
