package audit

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"litreport/internal/parallel"
	"litreport/internal/result"
)

// checkOutput compares the published files with the ledger's hashes, and with the pages that the sources and
// the published ledger give. The latter catches an edited page whose hash was edited to match.
func (t *Target) checkOutput(ctx context.Context, r *Report, c *comparer) error {
	listed, rendered := hashes(t.ledger.Outputs), t.render(ctx, r, c)
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Keys(listed)), slices.Collect(maps.Keys(rendered))))))
	faults, unvouched := make([]string, len(names)), make([]bool, len(names))
	err := parallel.For(ctx, len(names), func(i int) error {
		faults[i], unvouched[i] = t.checkFile(names[i], listed, rendered)
		return nil
	})
	if err != nil {
		return err
	}
	r.Files = len(names)
	for i, fault := range faults {
		if fault != "" {
			r.Findings = append(r.Findings, found(OfOutput, names[i], "%s %s", names[i], fault))
		} else if unvouched[i] {
			r.Unvouched = append(r.Unvouched, names[i])
		}
	}
	t.checkKey(r)
	return t.findAdded(r, names)
}

// render returns what the output should hold, or nil if that cannot be known.
func (t *Target) render(ctx context.Context, r *Report, c *comparer) map[string][]byte {
	data := dataFiles(t.ledger)
	if slices.ContainsFunc(inNameOrder(c.files), func(file Finding) bool { return !data[file.Name] }) || len(c.params) > 0 {
		r.note("The sources or parameters have changed, so the pages were compared only with the ledger's hashes.")
		return nil
	}
	// Another binary may give cells other ids, and the pages find their results by id.
	ledger := *t.ledger
	ledger.Sentences, ledger.Exhibits = c.after.Sentences, c.after.Exhibits
	if !t.sameBinary() {
		ledger.Cells = c.renamed()
	}
	pages, problems := t.build.Pages(ctx, &ledger)
	switch {
	case problems.Failed() && !t.sameWriters():
		if reason, _, _ := strings.Cut(problems.Error(), "\n"); t.sameBinary() {
			r.note("The pages cannot be written again here: %s.", reason)
		}
		return map[string][]byte{} // no file is written again
	case problems.Failed():
		reason, _, _ := strings.Cut(problems.Error(), "\n")
		r.Findings = append(r.Findings, found(OfLedger, t.name, "the pages cannot be rendered from the ledger: %s", reason))
		return nil
	}
	return pages
}

// renamed returns the old side's results in the new side's cells.
func (c *comparer) renamed() (cells []*result.Cell) {
	for _, now := range c.now {
		if old := c.earlier[now]; old != nil {
			renamed := *now
			renamed.Outputs, renamed.Verdict, renamed.Programs = old.Outputs, old.Verdict, old.Programs
			cells = append(cells, &renamed)
		}
	}
	return cells
}

// checkFile returns what is wrong with one output file, if anything. Where the ledger names another binary, a file that
// is not written again to the same bytes may be honest or forged: it is unvouched.
func (t *Target) checkFile(name string, listed map[string]string, rendered map[string][]byte) (fault string, unvouched bool) {
	hash, isListed := listed[name]
	want, isRendered := rendered[name]
	switch {
	case t.files.Exists(name):
	case isListed || t.sameWriters():
		return "is missing from the output", false
	default:
		return "", true
	}
	got, err := readWhole(t.files, name, maxOutputSize)
	if err != nil {
		return "cannot be compared: " + err.Error(), false
	}
	intact := result.FileOf(name, got).SHA256 == hash
	departs := rendered != nil && (!isRendered || !bytes.Equal(got, want))
	switch {
	case departs && t.sameWriters():
		return departure(name, got, want, isRendered, intact), false
	case !intact:
		return "does not have the hash that the ledger gives it", false
	}
	return "", departs
}

// departure says how a file differs from what it should be: in a reader's words if it can.
func departure(name string, got, want []byte, isRendered, intact bool) string {
	if !isRendered {
		return "was added to the output and to the ledger: the sources do not give it"
	}
	fault := "was edited"
	if intact {
		fault = "is not what the sources and the ledger give, though the ledger has its hash"
	}
	if !utf8.Valid(want) {
		return fault
	}
	verb, has, due := "has", string(got), string(want)
	if path.Ext(name) == ".html" && visibleText(got) != visibleText(want) {
		verb, has, due = "reads", visibleText(got), visibleText(want)
	}
	has, due = excerpts(has, due)
	return fmt.Sprintf("%s: it %s “%s” in place of “%s”", fault, verb, oneLine(has), oneLine(due))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// visibleText returns a page's words, with one space wherever it has any.
func visibleText(page []byte) string {
	var text strings.Builder
	inCode := false
	for tokens := html.NewTokenizer(bytes.NewReader(page)); ; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return oneLine(text.String())
		case html.TextToken:
			if !inCode {
				text.Write(tokens.Text())
			}
		default:
			tag, _ := tokens.TagName()
			inCode = kind == html.StartTagToken && (string(tag) == "script" || string(tag) == "style")
		}
	}
}
