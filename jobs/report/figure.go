package report

import "math"

// Figure is one chart. Start from a constructor, then set Caption, Markers or
// the axes as needed. Points that are NaN or infinite are left out.
type Figure struct {
	Kind    string   `cbor:"Kind"` // set by the constructor
	Title   string   `cbor:"Title"`
	Caption string   `cbor:"Caption"`
	X       Axis     `cbor:"X"`
	Y       Axis     `cbor:"Y"`
	Markers []Marker `cbor:"Markers"` // in lines, steps, scatter plots and histograms
	// Note is a line of text inside a figure with axes, such as a p-value.
	Note string `cbor:"Note,omitempty"`
	// Lead puts the figure beside the findings, at the top of the page.
	Lead bool `cbor:"Lead,omitempty"`

	Series     []Series `cbor:"Series"`
	Categories []string `cbor:"Categories"` // of bars, or the two sets of an overlap
	Heat       *Heat    `cbor:"Heat"`
	Loops      []Loop   `cbor:"Loops"`
	Cohorts    []Cohort `cbor:"Cohorts,omitempty"`
	Parts      []Figure `cbor:"Parts,omitempty"` // of a grid
}

// Axis describes one axis. Its range follows the data unless Min < Max.
type Axis struct {
	Label string  `cbor:"Label"`
	Log   bool    `cbor:"Log"`
	Min   float64 `cbor:"Min"`
	Max   float64 `cbor:"Max"`
}

// Marker is a dashed reference line, such as a threshold or the chosen λ.
type Marker struct {
	Label      string  `cbor:"Label"`
	At         float64 `cbor:"At"`
	Horizontal bool    `cbor:"Horizontal"` // at Y = At, rather than X = At
}

// Series is one curve, cloud of points or set of bars, in its own colour.
type Series struct {
	Name string    `cbor:"Name"` // for the legend
	X    []float64 `cbor:"X"`
	Y    []float64 `cbor:"Y"`
	// Err, if set, draws Y ± Err: a band around a curve, or error bars.
	Err []float64 `cbor:"Err"`
	// Labels, if set, name the points of a scatter plot; "" leaves one unnamed.
	// Label a dozen at most: those that would overlap are dropped, later ones first.
	Labels []string `cbor:"Labels"`
	// Muted draws it in grey (and a curve dashed), as for a baseline or a null.
	Muted bool `cbor:"Muted"`
}

// Heat holds the cells of a heat map.
type Heat struct {
	Rows    []string `cbor:"Rows"`
	Columns []string `cbor:"Columns"`
	Panels  []Panel  `cbor:"Panels"`
	Label   string   `cbor:"Label"` // of the colour scale
	Tracks  []Track  `cbor:"Tracks,omitempty"`
}

// Track is a strip over a heat map that says what each column is. It has either
// Labels, such as groups ("" if unknown), or Values, such as ages (NaN if unknown).
type Track struct {
	Name   string    `cbor:"Name"`
	Labels []string  `cbor:"Labels"`
	Values []float64 `cbor:"Values"`
}

// Panel is one matrix of a heat map, indexed [row][column].
type Panel struct {
	Title  string      `cbor:"Title"`
	Values [][]float64 `cbor:"Values"`
}

// Loop is a small signed diagram of two to four nodes. Of a Node it shows Name
// and Kind, and Value's sign as up or down; of an Edge, Sign and Directed.
type Loop struct {
	Title string `cbor:"Title"`
	Nodes []Node `cbor:"Nodes"`
	Edges []Edge `cbor:"Edges"`
}

// Cohort is the life table of one group of patients.
type Cohort struct {
	Name  string `cbor:"Name"`
	Risks []Risk `cbor:"Risks"` // by rising time
}

// Risk is what happened at one time to the patients followed until then.
type Risk struct {
	Time     float64 `cbor:"Time"`
	AtRisk   int     `cbor:"AtRisk"`
	Events   int     `cbor:"Events"`
	Censored int     `cbor:"Censored"`
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// extent returns the least and greatest finite value, or low > high if there is none.
func extent(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range values {
		if finite(x) {
			low, high = min(low, x), max(high, x)
		}
	}
	return low, high
}
