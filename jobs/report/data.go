package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// pageData is the JSON that the page's script draws from. JSON has no NaN and
// no infinity, so each type here wraps a public one and hides its floats behind
// fields of the same name that write those as null.
type pageData struct {
	Figures  []figureData
	Networks []networkData
	Tables   []Table
	Sheets   []packedSheet // the tables' in their order, then the networks' own
}

type figureData struct {
	Figure
	X, Y    axisData
	Markers []markerData
	Series  []seriesData
	Heat    heatData
	Loops   []loopData
	Cohorts []cohortData
	Parts   []figureData
}

type axisData struct {
	Axis
	Min, Max number
}

type markerData struct {
	Marker
	At number
}

type seriesData struct {
	Series
	X, Y, Err numbers
}

type heatData struct {
	Heat
	Panels []panelData
	Tracks []trackData
}

type trackData struct {
	Track
	Values numbers
}

type cohortData struct {
	Name  string
	Curve []SurvivalPoint
}

type panelData struct {
	Panel
	Values []numbers
}

type loopData struct {
	Title string
	Nodes []nodeData
	Edges []edgeData
}

type networkData struct {
	Network
	Nodes []nodeData
	Edges edgePlaces
	Sheet int
}

type nodeData struct {
	Node
	Value number
}

type edgeData struct {
	Edge
	Source, Target int // places in Nodes
	Score          number
}

type number float64

func (x number) MarshalJSON() ([]byte, error) { return x.append(nil), nil }

func (x number) append(dst []byte) []byte {
	if !finite(float64(x)) {
		return append(dst, "null"...)
	}
	return strconv.AppendFloat(dst, float64(x), 'g', 7, 64)
}

type numbers []float64

func (xs numbers) MarshalJSON() ([]byte, error) {
	dst := []byte{'['}
	for i, x := range xs {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = number(x).append(dst)
	}
	return append(dst, ']'), nil
}

func newPageData(page Page, files Files) (pageData, error) {
	data := pageData{Figures: convert(page.Figures, newFigureData)}
	edges := map[string]*EdgeRows{}
	for _, n := range page.Networks {
		if n.Rows != nil {
			edges[n.Rows.Table] = n.Rows
		}
	}
	for _, table := range page.Tables {
		sheet := tableSheet(table, edges[table.Name])
		if err := sheet.read(table.Name, files); err != nil {
			return data, err
		}
		table.Rows = nil
		data.Tables, data.Sheets = append(data.Tables, table), append(data.Sheets, sheet.pack())
	}
	for _, n := range page.Networks {
		if err := data.addNetwork(n); err != nil {
			return data, err
		}
	}
	return data, nil
}

func (d *pageData) addNetwork(n Network) error {
	n.GroupLabel, n.ScoreLabel = cmp.Or(n.GroupLabel, "Disease"), cmp.Or(n.ScoreLabel, "Score")
	nodes, _ := n.allNodes()
	data := networkData{Network: n, Nodes: convert(nodes, newNodeData), Sheet: len(d.Sheets)}
	if n.Rows == nil {
		var edges *sheet
		edges, data.Edges = edgeSheet(n.Edges)
		d.Sheets = append(d.Sheets, edges.pack())
	} else {
		if data.Sheet = slices.IndexFunc(d.Tables, func(t Table) bool { return t.Name == n.Rows.Table }); data.Sheet < 0 {
			return fmt.Errorf("the page lacks %s, the table of its network", n.Rows.Table)
		}
		data.Edges = n.Rows.places(d.Tables[data.Sheet].Columns)
	}
	d.Networks = append(d.Networks, data)
	return nil
}

func newFigureData(f Figure) figureData {
	axis := func(a Axis) axisData { return axisData{a, number(a.Min), number(a.Max)} }
	data := figureData{
		Figure: f, X: axis(f.X), Y: axis(f.Y),
		Markers: convert(f.Markers, func(m Marker) markerData { return markerData{m, number(m.At)} }),
		Series:  convert(f.Series, func(s Series) seriesData { return seriesData{s, s.X, s.Y, s.Err} }),
		Loops:   convert(f.Loops, newLoopData),
		Cohorts: convert(f.Cohorts, func(c Cohort) cohortData { return cohortData{c.Name, KaplanMeier(c.Risks)} }),
		Parts:   convert(f.Parts, newFigureData),
	}
	if f.Heat != nil {
		data.Heat = heatData{
			Heat: *f.Heat,
			Panels: convert(f.Heat.Panels, func(p Panel) panelData {
				return panelData{p, convert(p.Values, func(row []float64) numbers { return row })}
			}),
			Tracks: convert(f.Heat.Tracks, func(t Track) trackData { return trackData{t, t.Values} }),
		}
	}
	return data
}

func newLoopData(loop Loop) loopData {
	network := Network{ValueLabel: "Change", Nodes: loop.Nodes, Edges: loop.Edges}
	nodes, index := network.allNodes()
	return loopData{loop.Title, convert(nodes, newNodeData), convert(loop.Edges, func(edge Edge) edgeData {
		return edgeData{edge, index[edge.Source], index[edge.Target], number(edge.Score)}
	})}
}

func newNodeData(node Node) nodeData { return nodeData{node, number(node.Value)} }

// convert maps a slice to one that is never nil, and so never null in JSON.
func convert[From, To any](from []From, f func(From) To) []To {
	to := make([]To, len(from))
	for i, x := range from {
		to[i] = f(x)
	}
	return to
}
