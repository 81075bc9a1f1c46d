package guest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"litreport/compute/guest/session"
	"litreport/compute/kernel"
	"litreport/internal/diag"
	"litreport/internal/result"
	"litreport/internal/source/cell"
)

// A stage decides what the pages get of the steps of one process. What it leaves out reaches neither them nor the ledger.
type stage struct {
	defaults cell.Params
	// assets are the names of those that an earlier output carries.
	assets map[string]bool
	// hidden holds what the last block did not show.
	hidden map[cell.Described]bool
}

func (s *stage) show(c *cell.Cell, gave session.Result) (kernel.Effects, error) {
	o := rank(c, s.defaults, gave)
	var effects kernel.Effects
	switch c.Kind {
	case cell.Fetch:
		effects.Fetched = gave.Value
	case cell.Inline:
		if s.hidden[c.Describes] {
			return kernel.Effects{Outputs: []result.Output{{Value: &result.Value{}}}}, nil
		}
		effects.Outputs = []result.Output{{Value: inlineValue(gave.Inline, o["markdown"] == true)}}
		if o.on("echo") && o.on("include") {
			effects.Echo = c.Code
		}
	default:
		effects, err := s.showBlock(c, o, gave.Outputs)
		pending := gave.Skipped && effects.Echo != "" // a placeholder then has the caption
		s.hidden = map[cell.Described]bool{cell.ItsCode: effects.Echo == "", cell.ItsOutputs: len(effects.Outputs) == 0 && !pending}
		return effects, err
	}
	return effects, nil
}

func inlineValue(text *session.InlineText, asMarkdown bool) *result.Value {
	value := &result.Value{Text: text.Text, TeX: text.TeX}
	if text.Number != nil {
		value.Numbers = result.Floats{float64(*text.Number)}
	} else {
		value.Markdown = !text.TeX && (text.Markdown || asMarkdown)
	}
	return value
}

func (s *stage) showBlock(c *cell.Cell, o options, gave []session.Output) (kernel.Effects, error) {
	if !o.on("include") {
		return kernel.Effects{}, nil
	}
	code, above := o.echo(o.code(c))
	var inPlace, heldText, heldFigures []result.Output
	for _, from := range gave {
		if !o.shows(from) {
			continue
		}
		output := o.output(from)
		if err := output.Image.Validate(); err != nil {
			return kernel.Effects{}, diag.Errorf(diag.Pos{File: c.At.File, Line: from.Line, Column: 1}, "%v", err)
		}
		output.Assets = s.newAssets(from.Assets)
		switch {
		case c.Language != cell.R || o["echo"] == "fenced": // a notebook shows all of a cell's code first
			inPlace = join(inPlace, output)
		case from.Kind == session.Picture && o["fig.show"] == "hold":
			heldFigures = append(heldFigures, output)
		case isResult(from) && o["results"] == "hold":
			heldText = join(heldText, output)
		default:
			output.After = above(from.EndLine - c.At.Line + 1)
			inPlace = join(inPlace, output)
		}
	}
	return kernel.Effects{Echo: code, Outputs: slices.Concat(inPlace, heldText, heldFigures)}, nil
}

func (s *stage) newAssets(needed []result.Asset) (assets []result.Asset) {
	for _, asset := range needed {
		if !s.assets[asset.Name] {
			s.assets[asset.Name] = true
			assets = append(assets, asset)
		}
	}
	return assets
}

// join adds an output, as more of the last one if both are text of one kind and no code stands between them.
func join(outputs []result.Output, next result.Output) []result.Output {
	if len(outputs) == 0 || outputs[len(outputs)-1].After != next.After {
		return append(outputs, next)
	}
	switch last := &outputs[len(outputs)-1]; {
	case last.Printed != "" && next.Printed != "":
		last.Printed += next.Printed
	case last.Message != "" && next.Message != "":
		last.Message += next.Message
	case last.Markdown != "" && next.Markdown != "":
		last.Markdown, last.Assets = last.Markdown+next.Markdown, append(last.Assets, next.Assets...)
	default:
		return append(outputs, next)
	}
	return outputs
}

func (o options) output(from session.Output) result.Output {
	collapsed := o["collapse"] == true
	switch from.Kind {
	case session.Picture:
		return result.Output{Image: o.image(from.Image)}
	case session.Tabular:
		return result.Output{Table: table(from.Table)}
	case session.HTML:
		return result.Output{HTML: from.Text}
	case session.Markdown:
		return result.Output{Markdown: from.Text + "\n\n"}
	case session.Message:
		return result.Output{Message: o.commented(strings.Trim(from.Text, "\n") + "\n"), Collapsed: collapsed}
	case session.Warning:
		return result.Output{Warning: o.commented(from.Text), Collapsed: collapsed}
	case session.Error:
		return result.Output{Error: o.commented(from.Text), Collapsed: collapsed}
	}
	if o["results"] == "asis" {
		return result.Output{Markdown: from.Text}
	}
	return result.Output{Printed: o.commented(from.Text), Collapsed: collapsed}
}

// commented starts each line with knitr's comment, such as #>.
func (o options) commented(text string) string {
	comment, set := o["comment"].(string)
	if !set && o["collapse"] == true {
		comment = "##"
	}
	if comment == "" {
		return text
	}
	var marked strings.Builder
	for line := range strings.Lines(text) {
		marked.WriteString(comment + " " + strings.TrimSuffix(line, "\n") + "\n")
	}
	return marked.String()
}

func (o options) image(from *session.Image) *result.Image {
	image := result.NewImage(from.Format, from.Data)
	image.URL, image.Width, image.Height = from.URL, result.Float(from.Width), result.Float(from.Height)
	image.OutWidth = fmt.Sprint(cmp.Or(o.first("out.width"), ""))
	image.Align, _ = o.first("fig.align").(string)
	return image
}

var alignments = map[string]string{"l": "left", "c": "center", "r": "right"}

func table(from *session.Table) *result.Table {
	t := &result.Table{Caption: from.Caption, Index: from.Index, Omitted: from.Omitted, Markdown: from.Markdown}
	for _, c := range from.Columns {
		t.Columns = append(t.Columns, result.Column{Name: c.Name, Texts: c.Texts, Numbers: c.Numbers, Align: alignments[c.Align]})
	}
	return t
}
