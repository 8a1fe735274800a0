package engine

import (
	"sync"

	"kvtutor/engine/commands/bitcmd"
	"kvtutor/engine/commands/clientcmd"
	"kvtutor/engine/commands/commandcmd"
	"kvtutor/engine/commands/dumpcmd"
	"kvtutor/engine/commands/geocmd"
	"kvtutor/engine/commands/hashcmd"
	"kvtutor/engine/commands/hllcmd"
	"kvtutor/engine/commands/keycmd"
	"kvtutor/engine/commands/listcmd"
	"kvtutor/engine/commands/pubsubcmd"
	"kvtutor/engine/commands/scriptcmd"
	"kvtutor/engine/commands/servercmd"
	"kvtutor/engine/commands/setcmd"
	"kvtutor/engine/commands/sortcmd"
	"kvtutor/engine/commands/streamcmd"
	"kvtutor/engine/commands/stringcmd"
	"kvtutor/engine/commands/txcmd"
	"kvtutor/engine/commands/zsetcmd"
	"kvtutor/engine/core"
)

var dispatch = sync.OnceValue(func() core.Dispatch {
	return core.NewDispatch(
		stringcmd.Handlers(),
		keycmd.Handlers(),
		txcmd.Handlers(),
		pubsubcmd.Handlers(),
		clientcmd.Handlers(),
		servercmd.Handlers(),
		listcmd.Handlers(),
		scriptcmd.Handlers(),
		commandcmd.Handlers(),
		setcmd.Handlers(),
		hashcmd.Handlers(),
		zsetcmd.Handlers(),
		bitcmd.Handlers(),
		geocmd.Handlers(),
		hllcmd.Handlers(),
		sortcmd.Handlers(),
		streamcmd.Handlers(),
		dumpcmd.Handlers(),
	)
})
