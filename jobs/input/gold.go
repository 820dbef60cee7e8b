package input

// ReadGold reads a gold standard: an edge list whose one column, "label", is 1 for
// a true pair and 0 for a false one. A file without labels lists true pairs. So does
// a public table of miRNAs' targets or diseases, which is read as in every other job.
func ReadGold(l *Loader, path string) (*EdgeList, error) {
	return readOne(l, path, func(f *file) (*EdgeList, error) {
		var rows *linkRows
		var err error
		switch kind, _ := publicKindOf(f); {
		case isLabelled(f):
			return readTruth(f)
		case kind == PredictedTargets || kind == ValidatedTargets:
			rows, err = readTargets(f, true)
		case kind == DiseaseLinks:
			rows, err = readLinkTable(f, diseaseTable)
		default:
			return readTruth(f)
		}
		if err != nil {
			return nil, err
		}
		return trueEdges(f.path, mergeLinks([]*linkRows{rows}, false)), nil
	})
}

// isLabelled says whether a file has a column of labels by that name, or as its third
// and last. In a wider table, a column of 0s and 1s may count sites.
func isLabelled(f *file) bool {
	if isGMT(f) {
		return false
	}
	y, err := findLayout(f, truthColumns)
	isLabel := func(cell string) bool { _, known := truthOf(cell); return known }
	return err == nil && (y.find("label") >= 0 || usualWidth(y.rows) == 3 && y.share(2, isLabel) > 0.5)
}

func trueEdges(path string, links *Links) *EdgeList {
	e := &EdgeList{Path: path, Columns: []string{"label"}, Values: make([][]float64, 1), Lines: make([]int32, len(links.Links))}
	var nodes [2]numbering
	for _, link := range links.Links {
		e.Source, e.Target = append(e.Source, nodes[0].id(links.Sources[link.Source])), append(e.Target, nodes[1].id(links.Targets[link.Target]))
		e.Values[0] = append(e.Values[0], 1)
	}
	e.number(&nodes)
	return e
}
