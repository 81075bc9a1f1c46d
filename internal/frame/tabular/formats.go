package tabular

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// signatureSize is as much of a file's start as tells its format.
const signatureSize = 512

// A format is a kind of file that is no table of text. Its hint is the way to one.
type format struct {
	what, hint string
	starts     []string
}

const (
	unpack   = "unpack it, and read the file that it holds"
	saveAs   = "save it as CSV, or as .xlsx without a password"
	getTable = "export its table as CSV"
)

var (
	zipFormat = format{"a workbook or a zip archive", "unpack an archive, and read a workbook with read_xlsx", []string{"PK\x03\x04"}}
	rFormat   = format{"a data file of R", "save it as CSV with write.csv in R", []string{"X\n\x00\x00\x00", "RDX2\n", "RDX3\n", "RDA2\n", "RDA3\n"}}
	stata     = format{"a Stata file", "save it as CSV with export delimited in Stata, or with the R package haven", []string{"<stata_dta>"}}
	jsonText  = format{"JSON", getTable, []string{`{"`, `[{`, `[[`, `["`}}
	markup    = format{"a web page or XML", "if it is a download, fetch the data file itself; else " + getTable,
		[]string{"<!doctypehtml", "<html", "<?xml", "<table"}}

	formats = []format{
		zipFormat, rFormat, stata,
		{"an SPSS file", "save it as CSV in SPSS, or with the R package haven", []string{"$FL2@", "$FL3@"}},
		{"a SAS file", "save it as CSV with PROC EXPORT in SAS, or with the R package haven",
			[]string{strings.Repeat("\x00", 12) + "\xc2\xea\x81\x60", "HEADER RECORD*******"}},
		{"a Parquet file", getTable, []string{"PAR1\x15"}},
		{"an Arrow or Feather file", getTable, []string{"ARROW1\x00", "FEA1\x00"}},
		{"an .xls or password-protected workbook", saveAs, []string{"\xd0\xcf\x11\xe0"}},
		{"compressed with gzip", unpack, []string{"\x1f\x8b"}},
		{"a compressed archive", unpack, []string{"BZh91AY&SY", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!\x1a"}},
		{"a PDF document", "copy its table into a spreadsheet, and save that as CSV", []string{"%PDF-"}},
		{"an SQLite database", getTable, []string{"SQLite format 3\x00"}},
		{"an HDF5 file", getTable, []string{"\x89HDF"}},
		{"a MATLAB file", getTable, []string{"MATLAB 5.0 MAT", "MATLAB 7.3 MAT"}},
		{"a Git LFS pointer", "fetch the file itself with git lfs pull", []string{"version https://git-lfs"}},
	}
)

func (f format) begins(start []byte) bool {
	return slices.ContainsFunc(f.starts, func(s string) bool { return bytes.HasPrefix(start, []byte(s)) })
}

// formatOf recognises a file that is no table of text by its first bytes.
func formatOf(name string, start []byte) (format, bool) {
	if i := slices.IndexFunc(formats, func(f format) bool { return f.begins(start) }); i >= 0 {
		isR := slices.Contains([]string{".rds", ".rda", ".rdata"}, strings.ToLower(path.Ext(name)))
		if isR && formats[i].hint == unpack {
			return rFormat, true
		}
		return formats[i], true
	}
	squeezed := bytes.ToLower(bytes.Join(bytes.Fields(bytes.TrimPrefix(start, []byte("\ufeff"))), nil))
	switch {
	case len(start) > 3 && start[0] >= 102 && start[0] <= 115 && (start[1] == 1 || start[1] == 2) && start[2] == 1:
		return stata, true // before Stata 13: release, byte order and type
	case jsonText.begins(squeezed):
		return jsonText, true
	case markup.begins(squeezed):
		return markup, true
	case bytes.Contains(bytes.TrimRight(start, "\x00"), []byte("\x00\x00\x00\x00")), bytes.HasPrefix(start, []byte("\x89PNG")):
		return format{what: "a binary file", hint: getTable}, true // not even UTF-16 has four zeros in a row
	}
	return format{}, false
}
