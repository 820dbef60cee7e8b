package predict

import (
	"bytes"
	"os"
	"testing"

	"mirgrid/storage"
)

// The release 03fceac trained this model on a simulated study.
func TestAReleasedModelIsReadWhole(t *testing.T) {
	stored, err := os.ReadFile("testdata/model-03fceac.cbor")
	if err != nil {
		t.Fatal(err)
	}
	header, genes, err := decodeModel(stored)
	if err != nil || header.Model != stepwiseModel || header.Samples != 30 || len(header.MiRNAs) != 12 || len(genes) != 54 {
		t.Fatalf("read %+v and %d genes (%v)", header, len(genes), err)
	}
	for _, g := range genes {
		if again, err := storage.Encode(g); err != nil || !bytes.Contains(stored, again) {
			t.Errorf("%s was read as %+v, which is not what was stored (%v)", g.Gene, g, err)
		}
	}
}
