package outputs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"litreport/internal/audit/trace/plain"
	"litreport/internal/lazy"
	"litreport/internal/result"
	"litreport/internal/xlsx"
)

// A Source is an output as text, with its numbers apart from one another.
type Source struct {
	Name, Text string
	// labels say where each line comes from, if the text is not the file's own.
	labels []string
	// isTable marks a document that has tables, with no more text than their captions and notes.
	isTable bool
	// isExact marks a file of data, where 188 means 188.0 and is not rounded.
	isExact bool
}

func (s Source) where(line int) string {
	if s.labels == nil {
		return fmt.Sprint("line ", line+1)
	}
	return s.labels[line]
}

// A draft is a source that is put together line by line.
type draft struct {
	text   strings.Builder
	labels []string
}

func (d *draft) add(label, text string) {
	for line := range strings.Lines(text) {
		d.text.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		d.labels = append(d.labels, label)
	}
}

func (d *draft) source(name string) Source {
	return Source{Name: name, Text: d.text.String(), labels: d.labels}
}

var terminalColour = lazy.Regexp("\x1b\\[[0-9;]*m")

// Parse reads a file by its ending. One with an unknown ending is taken for a log.
func Parse(name string, data []byte) (Source, error) {
	ending := strings.ToLower(filepath.Ext(name))
	if ending == ".xlsx" || ending == ".xlsm" {
		return parseWorkbook(name, data)
	}
	text, isText := plain.Decode(data)
	if !isText || strings.HasPrefix(text, "%PDF") {
		return Source{}, errors.New("it is not text")
	}
	switch ending {
	case ".tex":
		if strings.Contains(text, " & ") && !strings.Contains(text, `\begin{`) { // rows for a table that the paper opens
			text = `\begin{tabular}{}` + text
		}
		blocks, err := plain.LaTeX(text, nil)
		return fromBlocks(name, blocks), err
	case ".html", ".htm":
		blocks, err := plain.HTML(text)
		return fromBlocks(name, blocks), err
	case ".ipynb":
		return parseNotebook(name, text)
	case ".json":
		return parseJSON(name, text)
	case ".csv", ".tsv", ".tab":
		return Source{Name: name, Text: commasToTabs(text), isExact: true}, nil
	}
	if strings.Contains(text, "\x1b") {
		text = terminalColour().ReplaceAllString(text, "")
	}
	return Source{Name: name, Text: text}, nil
}

var quoted = lazy.Regexp(`"[^"]*"`)

// commasToTabs replaces the commas that part fields, so that those that remain belong to numbers.
func commasToTabs(text string) string {
	lines := strings.Split(strings.TrimSpace(quoted().ReplaceAllString(text[:min(len(text), 1<<14)], "")), "\n")
	withCommas, withOthers := 0, 0
	for _, line := range lines {
		if strings.ContainsAny(line, ";\t|") {
			withOthers++
		} else if strings.Contains(line, ",") {
			withCommas++
		}
	}
	if withOthers > withCommas {
		return text
	}
	parted, isQuoted := []byte(text), false
	for i, c := range parted {
		if c == '"' || c == '\n' { // so that a stray quote spoils one line at most
			isQuoted = !isQuoted && c == '"'
		} else if c == ',' && !isQuoted {
			parted[i] = '\t'
		}
	}
	return string(parted)
}

func fromBlocks(name string, blocks []plain.Block) Source {
	var d draft
	tables, hasHeadings := 0, false
	for i, block := range blocks {
		hasHeadings = hasHeadings || block.Kind == plain.Heading
		if block.Kind != plain.Table {
			d.add(fmt.Sprint("paragraph ", i+1-tables), block.Text)
			continue
		}
		tables++
		for row, line := range strings.Split(block.Text, "\n") {
			d.add(fmt.Sprintf("table %d, row %d", tables, row+1), line)
		}
	}
	source := d.source(name)
	source.isTable = !hasHeadings && tables > 0 && len(blocks) <= 4*tables
	return source
}

func parseWorkbook(name string, data []byte) (Source, error) {
	book, err := xlsx.Open(data)
	if err != nil {
		return Source{}, err
	}
	var d draft
	for _, sheet := range book.Sheets {
		var cells []string
		row := 0
		endRow := func() { d.add(fmt.Sprintf("sheet %s, row %d", sheet.Name, row), strings.Join(cells, "\t")) }
		_, err := book.Walk(context.Background(), sheet, func(c *xlsx.Cell) error {
			if c.Row != row {
				endRow()
				cells, row = nil, c.Row
			}
			if c.Value != "" {
				cells = append(append(cells, make([]string, max(0, c.Column-1-len(cells)))...), c.Value)
			}
			return nil
		})
		if err != nil {
			return Source{}, err
		}
		endRow()
	}
	source := d.source(name)
	source.isExact = true
	return source, nil
}

var jsonCommas = lazy.Regexp(`"(?:[^"\\]|\\.)*"|,`)

// parseJSON also takes what is not quite JSON, since Python writes NaN.
func parseJSON(name, text string) (Source, error) {
	if outputs, err := result.ReadOutputs(strings.NewReader(text)); err == nil && len(outputs) > 0 && outputs[0].SHA256 != "" {
		return parseLedger(name, text)
	}
	text = jsonCommas().ReplaceAllStringFunc(text, func(match string) string {
		var unescaped string
		if match == "," {
			return " "
		} else if !strings.Contains(match, `\`) || json.Unmarshal([]byte(match), &unescaped) != nil {
			return match
		}
		return strings.ReplaceAll(unescaped, "\n", " ")
	})
	return Source{Name: name, Text: text, isExact: true}, nil
}

// notebookText is one text, or a list of its lines.
type notebookText string

func (t *notebookText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*t = notebookText(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

// parseNotebook takes what the cells printed, and neither their code nor the prose.
func parseNotebook(name, text string) (Source, error) {
	var notebook struct {
		Cells []struct {
			Outputs []struct {
				Text notebookText
				Data struct {
					Text notebookText `json:"text/plain"`
				}
			}
		}
	}
	err := json.Unmarshal([]byte(text), &notebook)
	var d draft
	for i, cell := range notebook.Cells {
		for _, output := range cell.Outputs {
			d.add(fmt.Sprint("cell ", i+1), string(output.Text+output.Data.Text))
		}
	}
	return d.source(name), err
}

var endings = strings.Fields(".log .out .rout .lst .smcl .txt .md .csv .tsv .tab .xlsx .xlsm .tex .html .htm .json .ipynb")

// hasOutputEnding reports whether a file in a folder is read.
func hasOutputEnding(name string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(name)))
}
