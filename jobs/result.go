package jobs

import (
	"context"
	"encoding/binary"
	"io"
	"io/fs"

	"mirgrid/jobs/report"
	"mirgrid/storage"
)

// Result is what a job's last stage stores. Downloading it needs no analysis's
// code, so any later version can.
type Result struct {
	// Files are the result folder, less report.html and run.json.
	Files []File `cbor:"Files"`
	// Page becomes report.html, and its findings the summary in the terminal.
	Page report.Page `cbor:"Page"`
}

// File is one file of a result: its parts, one after another.
type File struct {
	Name  string `cbor:"Name"`
	Parts []Part `cbor:"Parts"`
}

// Part is a stretch of a file: Bytes, followed by what shards stored.
type Part struct {
	Bytes []byte `cbor:"Bytes"`
	// Keys name shards of an Output[[]byte]. They stand side by side: each is
	// cut into Rows equal rows, and the file takes a row from each in turn.
	Keys []string `cbor:"Keys"`
	Rows int      `cbor:"Rows"`
	// Transposed counts the first keys whose shards hold the transpose, in values
	// of four bytes. A symmetric matrix is thus stored once.
	Transposed int `cbor:"Transposed,omitempty"`
}

// AddFile adds a file that is small enough to hold in memory.
func (r *Result) AddFile(name string, content []byte) {
	r.Files = append(r.Files, File{name, []Part{{Bytes: content}}})
}

// AddTable adds a table as a TSV file, and shows it in the report.
func (r *Result) AddTable(table *report.Table) {
	r.AddFile(table.Name, table.TSV())
	r.Page.Tables = append(r.Page.Tables, table.Preview())
}

// AddJoinedTable adds a table whose header is given, and whose rows shards wrote.
func (r *Result) AddJoinedTable(header *report.Table, rows int, shards Output[[]byte]) {
	r.Files = append(r.Files, Joined(header.Name, header.TSV(), shards))
	table := header.Preview()
	table.Total = rows
	r.Page.Tables = append(r.Page.Tables, table)
}

// AddNetwork adds a network as a GraphML file, and shows it in the report.
func (r *Result) AddNetwork(network *report.Network) {
	r.AddFile(network.Name, network.GraphML())
	r.Page.Networks = append(r.Page.Networks, network.Strongest())
}

// Joined is a file of a header and then every shard of a stage, in order.
func Joined(name string, header []byte, shards Output[[]byte]) File {
	file := File{name, []Part{{Bytes: header}}}
	for shard := range shards.Shards() {
		file.Parts = append(file.Parts, Part{Keys: []string{shards.Key(shard)}, Rows: 1})
	}
	return file
}

// LoadResult reads the result of the job with these steps.
func LoadResult(ctx context.Context, store storage.Store, steps []Step) (Result, error) {
	result, _, err := load[Result](ctx, store, ShardKey(steps[len(steps)-1].Key, 0))
	return result, err
}

// Render writes report.html, with the rows of the result's own tables. It fails
// with a LostError when a part of one is missing or damaged.
func (r *Result) Render(ctx context.Context, store storage.Store, w io.Writer, run report.Run) error {
	return report.Render(w, r.Page, run, func(name string, w io.Writer) error {
		for _, file := range r.Files {
			if file.Name == name {
				return file.Download(ctx, store, w)
			}
		}
		return fs.ErrNotExist
	})
}

// Download writes the file to w, which should be buffered, holding one part at
// a time. It fails with a LostError when a part is missing or damaged.
func (f File) Download(ctx context.Context, store storage.Store, w io.Writer) error {
	for _, part := range f.Parts {
		if err := part.download(ctx, store, w); err != nil {
			return err
		}
	}
	return nil
}

func (p Part) download(ctx context.Context, store storage.Store, w io.Writer) (err error) {
	if _, err := w.Write(p.Bytes); err != nil {
		return err
	}
	tiles := make([][]byte, len(p.Keys))
	for i, key := range p.Keys {
		if tiles[i], _, err = load[[]byte](ctx, store, key); err != nil {
			return err
		}
		if i < p.Transposed {
			tiles[i] = transposed(tiles[i], p.Rows)
		}
	}
	for row := range p.Rows {
		for _, tile := range tiles {
			span := Split(len(tile), p.Rows, row)
			if _, err := w.Write(tile[span.Start:span.End]); err != nil {
				return err
			}
		}
	}
	return nil
}

// transposed turns the columns of a matrix of four-byte values into rows.
func transposed(matrix []byte, columns int) []byte {
	const size, band = 4, 32 // a band of rows stays in the processor's cache
	turned, rows := make([]byte, len(matrix)), len(matrix)/size/columns
	for first := 0; first < rows; first += band {
		for column := range columns {
			from, to := matrix[size*(first*columns+column):], turned[size*(column*rows+first):]
			for row := range min(band, rows-first) {
				binary.NativeEndian.PutUint32(to[size*row:], binary.NativeEndian.Uint32(from[size*row*columns:]))
			}
		}
	}
	return turned
}
