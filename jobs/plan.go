package jobs

import (
	"context"
	"encoding/json"
	"fmt"

	"mirgrid/storage"
)

// Step describes a stage without its code: all that a scheduler needs.
type Step struct {
	Name string `json:"name"`
	// Key is the stage's folder in the store, named by a hash of all that the
	// stage depends on. Jobs that agree on it share the stage.
	Key    string `json:"key"`
	Shards int    `json:"shards"`
	// Needs holds the keys of the stages that must finish first.
	Needs []string `json:"needs,omitempty"`
	// Inputs holds the keys of the inputs that it reads.
	Inputs []string `json:"inputs,omitempty"`
	Cost   Cost     `json:"cost"`
}

// Plan is a job's stages, ready to run.
type Plan struct {
	// Params is the job as JSON.
	Params json.RawMessage
	// Steps lists each stage after those that it needs. The last stores the Result.
	Steps []Step

	analysis Analysis
	stages   []*Stage
	index    map[string]int
}

// Plan builds the plan of a job that was encoded as JSON. The client and the
// workers all start from that text, so they arrive at the same keys.
func (a Analysis) Plan(params json.RawMessage) (*Plan, error) {
	job := a.New()
	if err := json.Unmarshal(params, job); err != nil {
		return nil, fmt.Errorf("parameters of %s: %w", a.Name, err)
	}
	plan := &Plan{Params: params, analysis: a, index: map[string]int{}}
	if err := plan.add(job.Plan().stage); err != nil {
		return nil, err
	}
	return plan, nil
}

// add gives keys to a stage and, first, to all that it needs.
func (p *Plan) add(stage *Stage) error {
	if stage.key != "" {
		return nil
	}
	step := Step{Name: stage.Name, Shards: stage.Shards, Cost: stage.Cost}
	for _, need := range stage.Needs {
		earlier, input := need.source()
		if earlier == nil {
			step.Inputs = append(step.Inputs, input)
			continue
		}
		if err := p.add(earlier); err != nil {
			return err
		}
		step.Needs = append(step.Needs, earlier.key)
	}
	params := stage.Params
	if params == nil {
		params = p.Params
	}
	code := []any{p.analysis.Name, p.analysis.Version}
	if stage.Method != "" {
		code = []any{stage.Method}
	}
	identity, err := json.Marshal(append(code, step.Name, step.Shards, step.Needs, step.Inputs, params))
	if err != nil {
		return fmt.Errorf("parameters of stage %s: %w", stage.Name, err)
	}
	stage.key = "stages/" + digest(identity) + "/"
	step.Key = stage.key
	if _, twice := p.index[step.Key]; twice {
		return fmt.Errorf("two stages named %s have the same needs and parameters", stage.Name)
	}
	p.index[step.Key] = len(p.Steps)
	p.Steps, p.stages = append(p.Steps, step), append(p.stages, stage)
	return nil
}

// Compute runs one shard of Steps[step] and returns its value, which
// belongs in a block at ShardKey. It fails with a LostError when a value that
// it needs is missing or damaged.
func (p *Plan) Compute(ctx context.Context, store storage.Store, cache *Cache, step, shard int) (any, error) {
	defer cache.hold(p.Steps[step].Key)()
	value, err := p.stages[step].run(ctx, &Reader{store, cache, &p.Steps[step]}, shard)
	if err != nil {
		return nil, err
	}
	// A kernel may stop early on a cancel, and half a result must not be stored.
	return value, ctx.Err()
}
