package report

import (
	"cmp"
	"math"
	"slices"
)

// Lines draws curves, each through its points in their given order. A long
// curve is thinned to what the eye can see.
func Lines(title, xLabel, yLabel string, curves ...Series) Figure {
	thinned := make([]Series, len(curves))
	for i, curve := range curves {
		thinned[i] = curve.thinCurve()
	}
	return Figure{Kind: "lines", Title: title, X: Axis{Label: xLabel}, Y: Axis{Label: yLabel}, Series: thinned}
}

// Steps draws curves that keep each Y until the next X.
func Steps(title, xLabel, yLabel string, curves ...Series) Figure {
	f := Lines(title, xLabel, yLabel, curves...)
	f.Kind = "steps"
	return f
}

// Scatter draws points, later series on top.
func Scatter(title, xLabel, yLabel string, clouds ...Series) Figure {
	return Figure{Kind: "scatter", Title: title, X: Axis{Label: xLabel}, Y: Axis{Label: yLabel}, Series: clouds}
}

// Bars draws one horizontal bar for each category, the first on top, or a group
// of bars if there are several series. A series' Y and Err follow the
// categories, and the figure's Y axis is that of the values. Give 30 categories at most.
func Bars(title, valueLabel string, categories []string, series ...Series) Figure {
	return Figure{Kind: "bars", Title: title, Y: Axis{Label: valueLabel}, Categories: categories, Series: series}
}

// Histogram draws counts[i] between edges[i] and edges[i+1].
func Histogram(title, xLabel, yLabel string, edges, counts []float64) Figure {
	return Figure{
		Kind: "histogram", Title: title, X: Axis{Label: xLabel}, Y: Axis{Label: yLabel},
		Series: []Series{{X: edges, Y: counts}},
	}
}

// HistogramOf counts values in equal bins, and draws them.
func HistogramOf(title, xLabel, yLabel string, values []float64) Figure {
	const bins = 40
	low, high := extent(values)
	if low > high {
		return Histogram(title, xLabel, yLabel, nil, nil)
	}
	if low == high {
		low, high = low-0.5, high+0.5
	}
	edges, counts := make([]float64, bins+1), make([]float64, bins)
	for i := range edges {
		edges[i] = low + (high-low)*float64(i)/bins
	}
	for _, x := range values {
		if finite(x) {
			counts[min(int((x-low)/(high-low)*bins), bins-1)]++
		}
	}
	return Histogram(title, xLabel, yLabel, edges, counts)
}

// HeatMap draws panels side by side on one colour scale, which diverges from 0
// if any value is negative. Names are shown for up to 60 rows or columns, and
// past that the axis' Label. Keep a panel under about 30,000 cells.
func HeatMap(title, valueLabel string, rows, columns []string, panels ...Panel) Figure {
	return Figure{Kind: "heat", Title: title, Heat: &Heat{Rows: rows, Columns: columns, Panels: panels, Label: valueLabel}}
}

// Overlap draws a Venn diagram of the sets named a and b.
func Overlap(title, a, b string, onlyA, both, onlyB int) Figure {
	return Figure{
		Kind: "overlap", Title: title, Categories: []string{a, b},
		Series: []Series{{Y: []float64{float64(onlyA), float64(both), float64(onlyB)}}},
	}
}

// Loops draws a grid of small signed diagrams. Give a dozen at most.
func Loops(title string, loops ...Loop) Figure {
	return Figure{Kind: "loops", Title: title, Loops: loops}
}

// Volcano draws each feature's log2 fold change against its p-value. It colours
// the significant ones by direction, and names the five strongest each way.
func Volcano(title string, names []string, logFC, p []float64, significant []bool) Figure {
	const named = 5
	order := make([]int, 0, len(names))
	for i := range names {
		if finite(logFC[i]) && finite(p[i]) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	rest, down, up := Series{Name: "Not significant", Muted: true}, Series{Name: "Down"}, Series{Name: "Up"}
	for _, i := range order {
		cloud := &rest
		if significant[i] {
			if cloud = &up; logFC[i] < 0 {
				cloud = &down
			}
			if len(cloud.Labels) < named {
				cloud.Labels = append(cloud.Labels, names[i])
			}
		}
		cloud.X = append(cloud.X, logFC[i])
		cloud.Y = append(cloud.Y, -math.Log10(max(p[i], 1e-300)))
	}
	return Scatter(title, "log₂ fold change", "−log₁₀ p", rest, down, up)
}

// ByGroup splits points into one series for each group, in the order in which
// the groups first appear. labels may be nil.
func ByGroup(groups []string, x, y []float64, labels []string) []Series {
	var clouds []Series
	for i, group := range groups {
		at := slices.IndexFunc(clouds, func(cloud Series) bool { return cloud.Name == group })
		if at < 0 {
			at, clouds = len(clouds), append(clouds, Series{Name: group})
		}
		cloud := &clouds[at]
		cloud.X, cloud.Y = append(cloud.X, x[i]), append(cloud.Y, y[i])
		if labels != nil {
			cloud.Labels = append(cloud.Labels, labels[i])
		}
	}
	return clouds
}

// Boxes draws a box plot of each series' Y, with its points.
func Boxes(title, yLabel string, groups ...Series) Figure {
	return Figure{Kind: "boxes", Title: title, Y: Axis{Label: yLabel}, Series: groups}
}

// PairedBoxes is Boxes with a line through Y[i] of all series, which is one
// patient. NaN stands for a sample that the patient lacks.
func PairedBoxes(title, yLabel string, groups ...Series) Figure {
	f := Boxes(title, yLabel, groups...)
	f.Kind = "pairs"
	return f
}

// Grid draws small scatter or box plots as one figure, each under its title.
// Series of one name have one colour throughout. Give a dozen at most.
func Grid(title string, parts ...Figure) Figure {
	return Figure{Kind: "grid", Title: title, Parts: parts}
}

// Survival draws each cohort's Kaplan–Meier curve, with its 95% band, censor
// marks and numbers at risk. test is written inside, as "Log-rank p = 0.003".
func Survival(title, timeLabel, test string, cohorts ...Cohort) Figure {
	return Figure{
		Kind: "survival", Title: title, Note: test, Cohorts: cohorts,
		X: Axis{Label: timeLabel}, Y: Axis{Label: "Share without an event", Max: 1},
	}
}

// Degrees draws the degree distribution of the page's first network.
func Degrees(title string) Figure {
	return Figure{
		Kind: "degrees", Title: title,
		X: Axis{Label: "Edges of a node", Log: true}, Y: Axis{Label: "Nodes with at least that many", Log: true},
	}
}
