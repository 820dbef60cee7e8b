// Package table turns a stored file into rows of cells. It unpacks archives
// and workbooks, finds the separator and reads numbers, and knows no biology.
package table

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"mirgrid/jobs/record"

	"github.com/klauspost/compress/gzip"
)

// Limits on what is read.
const (
	MaxLine     = 64 << 20 // bytes in one line
	MaxUnpacked = 64 << 30 // bytes of text in one file
	MaxZip      = 2 << 30  // bytes in a zip archive, which is held in memory, or in an unpacked workbook
	maxNesting  = 3        // archives within archives
)

var errTooLarge = fmt.Errorf("it holds over %d GiB of text, which is the limit; keep fewer rows or columns", MaxUnpacked>>30)

// source is a file as stored. It hashes what is read from it.
type source struct {
	io.ReadCloser
	hash  *record.Hasher
	read  int64
	size  int64  // 0 when unknown
	part  string // the sheet or member asked for as FILE#PART
	notes []string
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.ReadCloser.Read(p)
	_, _ = s.hash.Write(p[:n])
	s.read += int64(n)
	return n, err
}

func openSource(name string, stdin io.Reader) (*source, error) {
	s := &source{hash: record.NewHasher(), ReadCloser: io.NopCloser(stdin)}
	if name == "-" {
		return s, nil
	}
	f, err := os.Open(name)
	if i := strings.LastIndexByte(name, '#'); i > 0 && errors.Is(err, fs.ErrNotExist) {
		f, err = os.Open(name[:i])
		s.part = name[i+1:]
	}
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	info, err := f.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = errors.New("it is a folder; name a file in it")
	case info.Size() > MaxUnpacked:
		err = errTooLarge
	default:
		s.ReadCloser, s.size = f, info.Size()
		return s, nil
	}
	_ = f.Close()
	return nil, err
}

// unreadable lists the formats that people try, by their first bytes.
var unreadable = []struct{ magic, advice string }{
	{"\xd0\xcf\x11\xe0", "an old or password-protected Excel workbook; save it as .xlsx or CSV"},
	{"\xfd7zXZ", "packed with xz; unpack it first"},
	{"\x28\xb5\x2f\xfd", "packed with zstd; unpack it first"},
	{"7z\xbc\xaf", "a 7-Zip archive; unpack it first"},
	{"Rar!\x1a", "a RAR archive; unpack it first"},
	{"\x89HDF", "an HDF5 file; export the table as TSV"},
	{"PAR1\x15", "a Parquet file; export the table as TSV"},
	{"RDX2\n", "an R data file; export the table with write.table"},
	{"RDX3\n", "an R data file; export the table with write.table"},
	{"X\n\x00\x00\x00", "an R data file; export the table with write.table"},
	{"%PDF-", "a PDF; export the table as TSV"},
	{`{\rtf`, "rich text; save it as plain text"},
	{"<!DOCTYPE", "a web page; download the table again"},
	{"<!doctype", "a web page; download the table again"},
	{"<html", "a web page; download the table again"},
}

// unpack peels off archives, by content and not by suffix, until text is left.
func (s *source) unpack() (io.Reader, error) {
	var r io.Reader = s
	for range maxNesting + 1 {
		b := bufio.NewReaderSize(r, 128<<10)
		peeked, err := b.Peek(512)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, damaged(err)
		}
		switch start := string(peeked); {
		case strings.HasPrefix(start, "\x1f\x8b"):
			r, err = gzip.NewReader(b)
			err = damaged(err)
		case strings.HasPrefix(start, "BZh") && strings.Contains(start, "1AY&SY"):
			r, err = bzip2.NewReader(b), nil
		case strings.HasPrefix(start, "PK\x03\x04"):
			r, err = s.unzip(b)
		case len(start) > 263 && (start[257:263] == "ustar\x00" || start[257:263] == "ustar "):
			r, err = s.untar(b)
		default:
			for _, u := range unreadable {
				if strings.HasPrefix(start, u.magic) {
					return nil, errors.New("it is " + u.advice)
				}
			}
			return b, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("it is packed more than %d times over; unpack it first", maxNesting)
}

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) ||
		errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) {
		return fmt.Errorf("the archive is cut short or damaged (%w); download it again", err)
	}
	return err
}

// wants reports whether a member of an archive could be the table.
func (s *source) wants(member string) bool {
	if s.part != "" {
		return s.part == member || s.part == path.Base(member)
	}
	base := strings.ToLower(path.Base(member))
	for _, extra := range []string{".", "manifest", "readme", "licen", "md5", "changes"} {
		if strings.HasPrefix(base, extra) {
			return false
		}
	}
	return true
}

var errNoMember = errors.New("the archive holds no such table")

func severalMembers(a, b string) error {
	return fmt.Errorf("the archive holds several files (%s, %s); name one as ARCHIVE#%s", a, b, path.Base(a))
}

func (s *source) unzip(r io.Reader) (io.Reader, error) {
	tooLarge := fmt.Errorf("the limit for a zip archive is %d GiB; unpack it first", MaxZip>>30)
	if s.size > MaxZip {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxZip+1))
	if err != nil {
		return nil, damaged(err)
	}
	if len(data) > MaxZip {
		return nil, tooLarge
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	var members []*zip.File
	for _, f := range archive.File {
		switch {
		case f.Name == "xl/workbook.xml":
			return s.sheet(data)
		case f.Name == "content.xml":
			return nil, errors.New("it is an OpenDocument file; save it as .xlsx or CSV")
		case !f.FileInfo().IsDir() && s.wants(f.Name):
			members = append(members, f)
		}
	}
	switch {
	case len(members) == 0:
		return nil, errNoMember
	case len(members) > 1:
		return nil, severalMembers(members[0].Name, members[1].Name)
	case members[0].UncompressedSize64 > MaxUnpacked:
		return nil, errTooLarge
	}
	s.size = 0 // the share read no longer tells the progress
	return members[0].Open()
}

// tarMember reads the one table of a tar archive, and fails at its end if there is another.
type tarMember struct {
	*tar.Reader
	source *source
	name   string
}

func (s *source) untar(r io.Reader) (io.Reader, error) {
	m := &tarMember{Reader: tar.NewReader(r), source: s}
	var err error
	if m.name, err = m.next(); errors.Is(err, io.EOF) {
		err = errNoMember
	}
	return m, damaged(err)
}

func (m *tarMember) next() (string, error) {
	for {
		h, err := m.Next()
		switch {
		case err != nil:
			return "", err
		case h.Size > MaxUnpacked:
			return "", errTooLarge
		case h.Typeflag == tar.TypeReg && m.source.wants(h.Name):
			return h.Name, nil
		}
	}
}

func (m *tarMember) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		var other string
		if other, err = m.next(); err == nil {
			err = severalMembers(m.name, other)
		}
	}
	return n, err
}
