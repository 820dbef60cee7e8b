// Package record keeps account of the files that a job read and of what it did
// to them, for the summary, the report, run.json and names.tsv.
package record

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"slices"
	"strings"
)

// Log is the account of one job. Its zero value is ready to use.
type Log struct {
	Files []File      `json:"files"`
	Notes []Note      `json:"notes"`
	Names []NameMatch `json:"names,omitempty"`
}

// File identifies an input by its bytes as stored, before any unpacking.
type File struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
	Bytes  int64  `json:"bytes"`
}

// Note is one thing that was dropped, merged or transformed.
type Note struct {
	Text  string   `json:"text"`            // one sentence with the counts, for the terminal
	Items []string `json:"items,omitempty"` // everything that the sentence counts
}

// NameMatch says what a name was matched to, and by which rule.
type NameMatch struct {
	Name  string `json:"name"`
	Match string `json:"match"` // empty when nothing matched
	Rule  string `json:"rule"`
}

// Notef adds a sentence to the log.
func (l *Log) Notef(format string, args ...any) { l.Note(fmt.Sprintf(format, args...), nil) }

// Note adds a sentence to the log, with the things that it counts.
func (l *Log) Note(text string, items []string) { l.Notes = append(l.Notes, Note{text, items}) }

// NoteItems notes the items, if there are any, as "SUBJECT: VERB N NOUNS REASON: the first few".
func (l *Log) NoteItems(subject, verb, noun, reason string, items []string) {
	if len(items) > 0 {
		l.Note(strings.TrimSpace(fmt.Sprintf("%s: %s %s %s", subject, verb, Count(len(items), noun), reason))+": "+Examples(items), items)
	}
}

// AddFiles lists the files that are not listed yet.
func (l *Log) AddFiles(files ...File) {
	for _, f := range files {
		if !slices.Contains(l.Files, f) {
			l.Files = append(l.Files, f)
		}
	}
}

// Add appends another log.
func (l *Log) Add(other Log) {
	l.AddFiles(other.Files...)
	l.Notes, l.Names = append(l.Notes, other.Notes...), append(l.Names, other.Names...)
}

// Hasher identifies a file by the bytes that are written to it.
type Hasher struct {
	hash  hash.Hash
	bytes int64
}

// NewHasher returns the Hasher of an empty file.
func NewHasher() *Hasher { return &Hasher{hash: sha256.New()} }

func (h *Hasher) Write(p []byte) (int, error) {
	h.bytes += int64(len(p))
	return h.hash.Write(p)
}

// File describes what has been written.
func (h *Hasher) File(path string) File {
	return File{path, hex.EncodeToString(h.hash.Sum(nil)), h.bytes}
}

// HashFile identifies the file at path.
func HashFile(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer func() { _ = file.Close() }()
	hasher := NewHasher()
	_, err = io.Copy(hasher, file)
	return hasher.File(path), err
}
