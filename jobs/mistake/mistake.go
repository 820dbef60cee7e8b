// Package mistake marks the errors that the user can put right: a bad file,
// name or flag. They end the command with exit code 2, and are never retried.
package mistake

import (
	"errors"
	"fmt"
	"slices"
	"strings"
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

// OneOf refuses a flag's value unless it is among those allowed.
func OneOf(flag, value string, allowed ...string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return Errorf("%s is %q; it must be one of %s", flag, value, strings.Join(allowed, ", "))
}
