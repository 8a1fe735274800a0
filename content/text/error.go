package text

import (
	"errors"
	"io/fs"
)

// Error is a failure that can be told in the learner's language.
type Error struct{ Message Message }

// Fail builds an Error as M builds a message.
func Fail(id string, namesAndValues ...any) error { return &Error{M(id, namesAndValues...)} }

func (e *Error) Error() string { return New(English).Say(e.Message) }

// Plain is a message that says s as it is, in any language.
func Plain(s string) Message { return M("unit.plain", "text", s) }

// Of is what to tell the learner about an error.
func Of(err error) Message {
	if told, ok := errors.AsType[*Error](err); ok {
		return told.Message
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) {
		return M("usage.no_file", "path", failed.Path)
	}
	return Plain(err.Error())
}
