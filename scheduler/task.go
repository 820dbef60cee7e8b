package scheduler

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
)

// Task is one attempt at a shard, and the payload of an asynq task.
type Task struct {
	// ID is new at each attempt, so that a late or repeated delivery is known.
	// asynqmon's tables have room for what comes before its "-".
	ID     string `json:"id"`
	Job    string `json:"job"`
	Stage  string `json:"stage"`
	Step   int    `json:"step"`
	Shard  int    `json:"shard"`
	Shards int    `json:"shards"`
	Place  int    `json:"place"`
	// Alone asks for a worker and a process to itself, to see whether it is what kills them.
	Alone bool `json:"alone,omitempty"`
}

func (j *job) task(step, shard int) Task {
	stage := j.Steps[step]
	return Task{
		ID:  fmt.Sprintf("%.8s-%s:%s:%d", rand.Text(), j.ID, stage.Name, shard+1),
		Job: j.ID, Stage: stage.Name, Step: step, Shard: shard, Shards: stage.Shards, Place: j.place(step, shard),
	}
}

// Payload is the text that ParseTask reads.
func (t Task) Payload() []byte {
	payload, _ := json.Marshal(t)
	return payload
}

// ParseTask reads the payload of an asynq task.
func ParseTask(payload []byte) (Task, error) {
	var t Task
	if err := json.Unmarshal(payload, &t); err != nil || !jobID.MatchString(t.Job) {
		return t, fmt.Errorf("not a mirgrid task: %.100q", payload)
	}
	return t, nil
}

// String names the shard for people, counting from 1.
func (t Task) String() string {
	return fmt.Sprintf("%s shard %d of %d (job %s)", t.Stage, t.Shard+1, t.Shards, t.Job)
}
