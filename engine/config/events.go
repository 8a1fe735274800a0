package config

import (
	"errors"
	"strings"
)

// Events is a set of classes of keyspace notification.
type Events uint32

// The classes, in the order of eventLetters.
const (
	GenericEvent Events = 1 << iota
	StringEvent
	ListEvent
	SetEvent
	HashEvent
	ZSetEvent
	ExpiredEvent
	EvictedEvent
	StreamEvent
	moduleEvent
	arrayEvent
	NewKeyEvent
	OverwrittenEvent
	TypeChangedEvent
	OnKeyspace // publish on a channel named after the key
	OnKeyevent // publish on a channel named after the event
	MissEvent

	allTypes = arrayEvent<<1 - 1
)

const eventLetters = "g$lshzxetdanocKEmSTIV"

func (e Events) String() string {
	var letters []byte
	if e&allTypes == allTypes {
		letters, e = append(letters, 'A'), e&^allTypes
	}
	for i := range len(eventLetters) {
		if e&(1<<i) != 0 {
			letters = append(letters, eventLetters[i])
		}
	}
	return string(letters)
}

func parseEvents(letters string) (e Events, err error) {
	for _, letter := range letters {
		switch i := strings.IndexRune(eventLetters, letter); {
		case letter == 'A':
			e |= allTypes
		case i >= 0:
			e |= 1 << i
		default:
			return 0, errors.New("Invalid event class character. Use 'Ag$lshzxeKEtmdnocaSTIV'.") //nolint:staticcheck // Redis's text
		}
	}
	return e, nil
}
