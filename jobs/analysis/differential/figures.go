package differential

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	gonumstat "gonum.org/v1/gonum/stat"

	"mirgrid/jobs/input/names"
	"mirgrid/jobs/internal/cohort"
	"mirgrid/jobs/internal/seq"
	"mirgrid/jobs/internal/simd"
	"mirgrid/jobs/internal/stat"
	"mirgrid/jobs/internal/stat/linear"
	"mirgrid/jobs/report"
)

// The most that the figures take.
const (
	componentFeatures = 500
	heatFeatures      = 50
	heatSamples       = 600
	boxFeatures       = 8
	heatTracks        = 6
	trackCategories   = 8
)

// figures draws the leading features, and the samples as they lie without regard to the groups.
func (j *Job) figures(ctx context.Context, v view) ([]report.Figure, error) {
	rows, groups := v.study.Rows(), make([]string, len(v.about.Group))
	for s, group := range v.about.Group {
		if groups[s] = j.Control; group == cohort.Case {
			groups[s] = j.Case
		}
	}
	variances := make([]float64, len(rows))
	for i, row := range rows {
		variances[i] = gonumstat.Variance(row, nil)
	}
	variable := stat.Order(variances)
	slices.Reverse(variable)
	components, err := j.components(ctx, v, variable[:min(componentFeatures, len(rows))], groups)
	return slices.Concat([]report.Figure{j.leaders(v, groups)}, components, []report.Figure{v.heatMap(ctx, variable[:min(heatFeatures, len(rows))], groups)}), err
}

// leaders draws the values of the most significant features.
func (j *Job) leaders(v view, groups []string) report.Figure {
	const label = "Expression (log₂)"
	var parts []report.Figure
	rows := v.study.Rows()
	for _, i := range stat.Order(v.tested.P)[:min(boxFeatures, len(rows))] {
		name, patients := v.study.Features[i], v.about.Patients
		var part report.Figure
		switch {
		case j.Along != "":
			part = report.Scatter(name, j.Along, label, j.byGroup(groups, v.about.Along, rows[i], nil)...)
		case patients != nil:
			part = report.PairedBoxes(name, label, byPatient(j.Control, groups, patients, rows[i]), byPatient(j.Case, groups, patients, rows[i]))
		default:
			each := seq.Places(len(groups))
			part = report.Boxes(name, label, byPatient(j.Control, groups, each, rows[i]), byPatient(j.Case, groups, each, rows[i]))
		}
		part.Note = fmt.Sprintf("FDR %.2g", v.tested.FDR[i])
		parts = append(parts, part)
	}
	figure := report.Grid("The "+v.tested.Noun()+"s with the least p-values", parts...)
	figure.Caption = "The values are as prepared, with no adjustment."
	return figure
}

// byGroup puts the controls first, so that the groups have the colours of the box plots.
func (j *Job) byGroup(groups []string, x, y []float64, labels []string) []report.Series {
	clouds := report.ByGroup(groups, x, y, labels)
	if clouds[0].Name != j.Control {
		slices.Reverse(clouds)
	}
	return clouds
}

// byPatient returns each patient's value in a group, or NaN for a patient who is not in it.
func byPatient(group string, groups []string, patients []int, values []float64) report.Series {
	series := report.Series{Name: group, Y: slices.Repeat([]float64{math.NaN()}, slices.Max(patients)+1)}
	for s, patient := range patients {
		if groups[s] == group {
			series.Y[patient] = values[s]
		}
	}
	return series
}

// components draws the first two principal components of some features, if they have two.
func (j *Job) components(ctx context.Context, v view, features []int, groups []string) ([]report.Figure, error) {
	const namedSamples = 12
	centred, err := linear.Intercept(len(groups)).Residuals(ctx, seq.Pick(v.study.Rows(), features))
	if err != nil {
		return nil, err
	}
	c, err := linear.PrincipalComponents(ctx, centred, 2)
	if len(c.Axes) < 2 {
		return nil, err
	}
	total := linear.Squares(slices.Concat(centred...))
	var axes, labels []string
	for k, axis := range c.Axes {
		floats.Scale(math.Sqrt(c.Squares[k]), axis)
		axes = append(axes, fmt.Sprintf("Component %d (%.0f%% of the variance)", k+1, 100*c.Squares[k]/total))
	}
	if len(groups) <= namedSamples {
		labels = v.study.Samples
	}
	figure := report.Scatter("The samples by their "+v.tested.Noun()+"s", axes[0], axes[1], j.byGroup(groups, c.Axes[0], c.Axes[1], labels)...)
	figure.Caption = fmt.Sprintf("Principal components of the %s most variable %ss. Look for outliers, and for clusters that are not the groups.", report.Comma(len(features)), v.tested.Noun())
	return []report.Figure{figure}, nil
}

// heatMap clusters some features and the samples. Of very many samples it takes an even selection.
func (v view) heatMap(ctx context.Context, features []int, groups []string) report.Figure {
	shown := seq.Spread(len(groups), heatSamples)
	var cells [][]float64
	for _, row := range seq.Pick(v.study.Rows(), features) {
		cells = append(cells, stat.Standardised(seq.Pick(row, shown)))
	}
	down, _ := stat.Ward(ctx, cells)
	across, _ := stat.Ward(ctx, simd.Transposed(cells))
	cells, shown = seq.Pick(cells, down), seq.Pick(shown, across)
	for i, row := range cells {
		cells[i] = seq.Pick(row, across)
	}
	figure := report.HeatMap("The most variable "+v.tested.Noun()+"s", "Standard deviations from the mean",
		seq.Pick(v.study.Features, seq.Pick(features, down)), seq.Pick(v.study.Samples, shown), report.Panel{Values: cells})
	figure.X.Label = "Samples"
	figure.Caption = fmt.Sprintf("%s of %s, clustered by Ward's method without regard to the groups. A strip that follows the clusters may belong in --covariates.",
		report.Comma(len(shown)), report.Count(len(groups), "sample"))
	for _, track := range v.about.Tracks {
		if track.Labels != nil {
			track.Labels = seq.Pick(track.Labels, shown)
		} else {
			track.Values = seq.Pick(track.Values, shown)
		}
		figure.Heat.Tracks = append(figure.Heat.Tracks, track)
	}
	return figure
}

// tracks returns the columns of the sheet that hold a few categories, or numbers.
// The contrast's comes first, and then the covariates.
func tracks(c *cohort.Cohort) (tracks []report.Track) {
	columns := slices.Concat([]string{c.Contrast.Column}, c.CovariateNames(), c.Sheet.Header)
	for _, column := range columns {
		cells, err := c.Sheet.Column(column)
		drawn := slices.ContainsFunc(tracks, func(t report.Track) bool { return names.Fold(t.Name) == names.Fold(column) })
		if err != nil || column == "" || drawn || len(tracks) == heatTracks {
			continue
		}
		switch distinct := len(seq.Distinct(cells)); {
		case distinct == 1:
		case distinct <= trackCategories && distinct < len(cells):
			tracks = append(tracks, report.Track{Name: column, Labels: cells})
		default:
			if numbers, err := c.Sheet.Numbers(column); err == nil {
				tracks = append(tracks, report.Track{Name: column, Values: numbers})
			}
		}
	}
	return tracks
}
