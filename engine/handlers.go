package engine

import (
	"sync"

	"kvtutor/engine/core"
)

var dispatch = sync.OnceValue(func() core.Dispatch {
	return core.NewDispatch()
})
