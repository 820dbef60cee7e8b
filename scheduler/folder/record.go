package folder

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"mirgrid/jobs/record"
	"mirgrid/scheduler"
)

// recordFormat is the version of run.json.
const recordFormat = 1

// runRecord is run.json.
type runRecord struct {
	Format     int             `json:"format"`
	Version    string          `json:"version"`
	Analysis   string          `json:"analysis"`
	Algorithm  int             `json:"algorithm_version"`
	Job        string          `json:"job"`
	Command    string          `json:"command"`
	Seed       uint64          `json:"seed"`
	Parameters json.RawMessage `json:"parameters"`
	Inputs     []record.File   `json:"inputs"`
	Notes      []record.Note   `json:"notes"`
	Submitted  time.Time       `json:"submitted"`
	Finished   time.Time       `json:"finished"`
	Kernels    []string        `json:"kernels"`
	Stages     []stageRecord   `json:"stages"`
	// Files and Checksum tell a later run what is still as mirgrid wrote it.
	Files    []record.File `json:"files"`
	Checksum string        `json:"checksum"`
}

type stageRecord struct {
	Name    string  `json:"name"`
	Shards  int     `json:"shards"`
	Reused  int     `json:"reused"`
	Seconds float64 `json:"seconds"`
}

func newRecord(m *scheduler.Manifest, outcome scheduler.Outcome, files []record.File) runRecord {
	r := runRecord{
		Format: recordFormat, Version: m.Run.Version, Analysis: m.Run.Analysis, Algorithm: m.Algorithm,
		Job: m.ID, Command: m.Run.Command, Seed: m.Seed, Parameters: m.Params,
		Inputs: m.Run.Inputs.Files, Notes: append([]record.Note{}, m.Run.Inputs.Notes...),
		Submitted: m.Submitted, Finished: outcome.Ended, Kernels: outcome.Kernels, Files: files,
	}
	for i, work := range outcome.Work {
		step := m.Steps[i]
		r.Stages = append(r.Stages, stageRecord{step.Name, step.Shards, max(0, step.Shards-work.Computed), math.Round(work.Seconds*1e3) / 1e3})
	}
	return r
}

// encode returns the file. Its checksum is that of the text with an empty one.
func (r runRecord) encode() ([]byte, error) {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return nil, err
	}
	r.Checksum = checksum(append(text, '\n'))
	text, err = json.MarshalIndent(r, "", "  ")
	return append(text, '\n'), err
}

// listedFiles returns the files that a run.json lists, if it is mirgrid's own
// and has not been edited.
func listedFiles(text []byte) (files []record.File, intact bool) {
	var r runRecord
	if json.Unmarshal(text, &r) != nil {
		return nil, false
	}
	return r.Files, r.Checksum == checksum(bytes.Replace(text, []byte(r.Checksum), nil, 1))
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
