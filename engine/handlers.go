package engine

import (
	"sync"

	"kvtutor/engine/commands/hashcmd"
	"kvtutor/engine/commands/listcmd"
	"kvtutor/engine/commands/setcmd"
	"kvtutor/engine/commands/zsetcmd"
	"kvtutor/engine/core"
)

var dispatch = sync.OnceValue(func() core.Dispatch {
	return core.NewDispatch(
		listcmd.Handlers(),
		setcmd.Handlers(),
		hashcmd.Handlers(),
		zsetcmd.Handlers(),
	)
})
