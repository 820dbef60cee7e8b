package input_test

import (
	"fmt"
	"testing"

	"mirgrid/jobs/input"
)

func TestOneMiRNAAmongGenesDoesNotHideWhyNothingMatched(t *testing.T) {
	genes := []string{"hsa-mir-1199"}
	for i := range 200 {
		genes = append(genes, fmt.Sprint("GENE", i))
	}
	_, err := new(input.Loader).Match("the list", []string{"hsa-miR-21-5p"}, "--targets", genes)
	wantMistake(t, err, "0 of 1", "they look like miRNAs")
}
