package input

import (
	"os"

	"mirgrid/jobs/mistake"
	"mirgrid/jobs/record"
)

// ReadBytes reads and logs a binary file that mirgrid wrote, such as a saved model.
func ReadBytes(l *Loader, path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, mistake.Errorf("%w", err)
	}
	identity, err := record.HashFile(path)
	l.AddFiles(identity)
	return content, err
}
