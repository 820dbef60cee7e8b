package predict

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"mirgrid/jobs/internal/seq"
	"mirgrid/storage"
)

// A saved model is a CBOR sequence (RFC 8742): a modelHeader, and then a
// geneModel for each gene, in order of name.
const (
	modelFile    = "model.cbor"
	modelFormat  = "mirgrid predict model"
	modelVersion = 1
)

type modelHeader struct {
	Format  string   `cbor:"format"`
	Version int      `cbor:"version"`
	Model   string   `cbor:"model"`   // stepwise or ridge
	Samples int      `cbor:"samples"` // that it was trained on
	Genes   int      `cbor:"genes"`
	MiRNAs  []string `cbor:"mirnas"`
}

// geneModel is a formula as it is stored: an array, so the order of the fields is part of the format.
type geneModel struct {
	_            struct{} `cbor:",toarray"`
	Gene         string
	MiRNAs       storage.Array[int32] // empty when every miRNA has a coefficient
	Coefficients storage.Array[float32]
	Checksum     uint32
}

func (g geneModel) checksum() uint32 {
	return crc32.ChecksumIEEE(slices.Concat([]byte(g.Gene), g.MiRNAs.Bytes(), g.Coefficients.Bytes()))
}

func (g geneModel) formula() formula {
	f := formula{coefficients: seq.Convert[float64](g.Coefficients)}
	if len(g.MiRNAs) > 0 {
		f.miRNAs = g.MiRNAs
	}
	return f
}

// fits says whether the gene is undamaged, and valid in a model of that many miRNAs.
func (g geneModel) fits(miRNAs int) bool {
	outside := func(miRNA int32) bool { return miRNA < 0 || int(miRNA) >= miRNAs }
	dense := len(g.MiRNAs) == 0 && len(g.Coefficients) == miRNAs
	return g.Checksum == g.checksum() && (dense || len(g.MiRNAs) == len(g.Coefficients)) && !slices.ContainsFunc(g.MiRNAs, outside)
}

func encodeGene(gene string, f formula) ([]byte, error) {
	g := geneModel{Gene: gene, MiRNAs: f.miRNAs, Coefficients: seq.Convert[float32](f.coefficients)}
	g.Checksum = g.checksum()
	return storage.Encode(g)
}

func decodeGenes(encoded []byte) (genes []geneModel, err error) {
	for len(encoded) > 0 {
		var g geneModel
		if encoded, err = cbor.UnmarshalFirst(encoded, &g); err != nil {
			return nil, err
		}
		genes = append(genes, g)
	}
	return genes, nil
}

// decodeModel reads and checks a whole model file.
func decodeModel(encoded []byte) (header modelHeader, genes []geneModel, err error) {
	var stamp struct {
		Format  string `cbor:"format"`
		Version int    `cbor:"version"`
	}
	if _, err := cbor.UnmarshalFirst(encoded, &stamp); err != nil || stamp.Format != modelFormat {
		return header, nil, errors.New("it is not a model that predict saved; give the result folder of a run with --mrna")
	}
	if stamp.Version != modelVersion {
		return header, nil, fmt.Errorf("it has model format %d, and this mirgrid reads format %d: upgrade mirgrid, or train again", stamp.Version, modelVersion)
	}
	if encoded, err = cbor.UnmarshalFirst(encoded, &header); err == nil {
		genes, err = decodeGenes(encoded)
	}
	damaged := func(g geneModel) bool { return !g.fits(len(header.MiRNAs)) }
	if err != nil || len(genes) != header.Genes || slices.ContainsFunc(genes, damaged) {
		return header, nil, errors.New("it is cut short or damaged; copy it again, or train again")
	}
	return header, genes, nil
}
