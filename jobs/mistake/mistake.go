// Package mistake marks the errors that the user can put right: a bad file,
// name or flag. They end the command with exit code 2, and are never retried.
package mistake

import (
	"errors"
	"fmt"
)

type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// Errorf reports the user's mistake. It formats like fmt.Errorf, %w included.
func Errorf(format string, args ...any) error {
	return mistake{fmt.Errorf(format, args...)}
}

// Is reports whether err is, or wraps, an error made by Errorf.
func Is(err error) bool {
	return errors.As(err, new(mistake))
}
