package book

import (
	"bytes"
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"litreport/internal/diag"
	"litreport/internal/source/label"
	"litreport/internal/source/markdown"
)

// maxHints is the number of unknown names for which a likely spelling is sought.
const maxHints = 100

// indexLabels finds labels that are used twice, and pairs each sol-name with its exr-name.
func (r *reader) indexLabels() {
	for _, c := range r.Chapters {
		c.ids = map[string]*markdown.Target{}
		for _, t := range c.Targets {
			if t.ID != "" && !t.Elsewhere {
				r.indexLabel(c, t)
			}
		}
	}
	for name, t := range r.labels {
		if _, twice := r.folded[strings.ToLower(name)]; twice {
			r.folded[strings.ToLower(name)] = nil
		} else {
			r.folded[strings.ToLower(name)] = t
		}
		if t.Kind.Role == label.Solution {
			t.Parent = cmp.Or(r.labels[label.Exercise.Prefix+name[len(t.Kind.Prefix):]], t.Parent)
		}
	}
}

func (r *reader) indexLabel(c *Chapter, t *markdown.Target) {
	if t.Global {
		key := labelKey(t.ID)
		switch earlier := r.labels[key]; {
		case earlier == nil:
			r.labels[key] = t
		case t.Kind == label.Equation && label.KindOf(t.ID) != t.Kind && c.ids[t.ID] == nil:
			// Quarto's pages each have their own \label names, so books repeat them.
			t.Global, r.repeated[t.ID] = false, true
		case r.Lenient:
			t.Global, r.repeated[t.ID] = false, true
			r.diags.Add(diag.Warnf(t.At, "the label %s is already used at %s", t.ID, earlier.At).WithHint("rename one, so that a reference means only the other"))
		case earlier.At == t.At:
			r.diags.Add(diag.Errorf(t.At, "the label %s is used twice, since this file is included from %s and again from %s",
				t.ID, r.chapterOf[earlier.Doc].File, c.File).WithHint("remove the label, or include the file once"))
		default:
			r.diags.Add(diag.Errorf(t.At, "the label %s is already used at %s", t.ID, earlier.At).WithHint("labels are unique in the whole book"))
		}
	}
	// The label of a plain cell names its results, not a place on the page.
	if t.Cell != nil && t.Kind.Prefix == "" {
		return
	}
	if earlier := c.ids[t.ID]; earlier == nil {
		c.ids[t.ID] = t
	} else if !t.Global || !earlier.Global {
		r.diags.Add(diag.Warnf(t.At, "the id %s is already used at %s", t.ID, earlier.At))
	}
}

// labelKey makes @Fig-a and {#fig-a} the same.
func labelKey(name string) string {
	prefix := label.KindOf(name).Prefix
	return prefix + name[len(prefix):]
}

// ChapterOf returns the chapter that a target's or a link's Doc belongs to.
func (b *Book) ChapterOf(doc *markdown.Document) *Chapter { return b.chapterOf[doc] }

func (r *reader) resolve() {
	pages := r.chaptersByPath()
	for _, c := range r.Chapters {
		for _, ref := range c.References {
			if r.resolveReference(c, ref); ref.Target != nil && ref.Target.Global {
				ref.Target.Referred = true
			}
		}
		for _, verdict := range c.Verdicts {
			r.resolveVerdict(verdict)
		}
		for _, link := range c.Links {
			r.resolveLink(c, link, pages)
		}
		for _, embed := range c.Embeds {
			r.resolveEmbed(c, embed)
		}
	}
}

func (r *reader) resolveReference(c *Chapter, ref *markdown.Reference) {
	t := cmp.Or(r.labels[labelKey(ref.Label)], r.folded[strings.ToLower(ref.Label)])
	if r.repeated[ref.Label] {
		if t = cmp.Or(c.ids[ref.Label], t); t.Doc != c.Document {
			r.object(diag.Errorf(ref.At, "several other chapters have the label %s", ref.Label).WithHint("rename the one that you mean"))
		}
	}
	// Japanese that follows a Japanese label runs on from it.
	for label := ref.Label; t == nil && label != "" && label[len(label)-1] >= utf8.RuneSelf && len(ref.Label) < 1000; {
		_, size := utf8.DecodeLastRuneInString(label)
		label = label[:len(label)-size]
		if t = r.labels[label]; t != nil {
			ref.Tail = ref.Label[len(label):]
		}
	}
	if t == nil {
		t = r.unlistedPart(ref.Label)
	}
	switch other := r.elsewhere[labelKey(ref.Label)]; {
	case t == nil && other != nil:
		r.object(diag.Errorf(ref.At, "the format %s does not show %s, so nothing in it can refer to that", r.Format, ref.Label).
			WithHint("give the reference the condition that is around " + other.At.String() + ", or give this format something with the same label"))
	case t == nil:
		r.object(diag.Errorf(ref.At, "unknown label %s", ref.Label).WithHint(r.labelHint(c, ref.Label)))
	case t.Unseen:
		r.object(diag.Errorf(ref.At, "%s is not shown, so nothing can refer to it", ref.Label).
			WithHint("see include: and output: at " + t.At.String()))
	case t.Kind.Prefix == "":
		r.object(diag.Errorf(ref.At, "%s has no number", ref.Label).WithHint("a cell's label must start with fig-, tbl- or clm- to have one"))
	default:
		ref.Target = t
	}
}

// object reports a fault that Quarto lets pass.
func (r *reader) object(fault diag.Diagnostic) {
	fault.Warning = r.Lenient
	r.diags.Add(fault)
}

// unlistedPart finds fig-a-2 under fig-subcap: true, where only the run tells how many parts there are.
func (r *reader) unlistedPart(label string) *markdown.Target {
	i := strings.LastIndexByte(label, '-')
	whole := r.labels[label[:max(i, 0)]]
	if whole == nil || whole.Cell == nil || !whole.Cell.Options.Lettered || whole.Cell.Parts != nil {
		return nil
	}
	n, err := strconv.Atoi(label[i+1:])
	if err != nil || n < 1 {
		return nil
	}
	part := *whole
	part.Number += " " + PartLetter(n)
	return &part
}

func (r *reader) labelHint(c *Chapter, label string) string {
	if t := c.ids[label]; t != nil {
		return "the id at " + t.At.String() + " is on something that does not take a number of that kind"
	}
	if r.hints++; r.hints > maxHints {
		return ""
	}
	hint := diag.DidYouMean(label, slices.Collect(maps.Keys(r.labels)))
	switch {
	case hint != "":
	case r.HasHidden:
		hint = "if it is in content that this edition hides, hide the reference too"
	case r.Single && len(r.entries) > 0:
		hint = "if it is in another chapter, build the whole folder"
	}
	return hint
}

func (r *reader) resolveVerdict(v *markdown.Verdict) {
	switch t := r.labels[v.Label]; {
	case t == nil:
		r.diags.Add(diag.Errorf(v.At, "unknown claim %s", v.Label).WithHint(r.labelHint(&Chapter{}, v.Label)))
	case t.Kind != label.Claim:
		r.diags.Add(diag.Errorf(v.At, "%s is not a claim, so it has no verdict", v.Label))
	default:
		v.Target = t
	}
}

// chaptersByPath lets a link name a chapter's source, or the page that Quarto would make of it.
func (r *reader) chaptersByPath() map[string]*Chapter {
	pages, all := map[string]*Chapter{}, slices.Concat(r.chapters, r.Chapters)
	for _, c := range all {
		pages[stem(c.File)+".html"] = c
	}
	for _, c := range all {
		pages[c.File] = c
	}
	return pages
}

func (r *reader) resolveLink(c *Chapter, link *markdown.Link, pages map[string]*Chapter) {
	to := pages[link.Path]
	switch {
	case link.Path == "":
		r.resolveFragment(c, link)
	case to != nil:
		link.Doc = to.Document
		r.resolveFragment(to, link)
	case r.deckPages[link.Path] != "":
		link.URL = (&url.URL{Path: r.deckPages[link.Path], Fragment: link.Fragment}).String()
	case !r.files.Exists(link.Path):
		if name := path.Base(link.Path); name != "ledger.json" && !slices.Contains(sitePages, strings.TrimSuffix(name, ".html")) {
			_, err := r.files.Read(link.Path)
			for _, d := range diag.From(err, link.At) {
				d.Warning = !isMarkdown(link.Path) || r.NoExecute || r.InputsOnly
				r.diags.Add(d)
			}
		}
	case isMarkdown(link.Path):
		// Offering the source would give away what an edition hides in it.
		r.diags.Add(diag.Warnf(link.At, "%s is not a chapter of this build, so the link leads nowhere", link.Path))
	default:
		_, err := r.files.List(link.Path)
		link.Download = err != nil
	}
}

func (r *reader) resolveFragment(c *Chapter, link *markdown.Link) {
	t := cmp.Or(c.ids[link.Fragment], r.labels[link.Fragment])
	if t != nil && !t.Unseen {
		link.Doc, link.Target = t.Doc, t
		return
	}
	if r.hints++; link.Fragment == "" || link.Fragment == "top" || r.hints > maxHints {
		return
	}
	// The author's own HTML may hold the id.
	if !bytes.Contains(c.Source, []byte(`="`+link.Fragment+`"`)) {
		hint := diag.DidYouMean(link.Fragment, slices.Collect(maps.Keys(c.ids)))
		r.diags.Add(diag.Warnf(link.At, "%s has no id %s", c.File, link.Fragment).WithHint(hint))
	}
}

// ReadPrinted parses the Markdown that a cell of the chapter printed under output: asis. It is safe for concurrent use.
func (b *Book) ReadPrinted(c *Chapter, text string, at diag.Pos, as markdown.Printed) (*markdown.Document, diag.List) {
	doc, diags := markdown.ParsePrinted(text, at, as, markdown.Options{
		Files: b.files, File: c.File, Profiles: b.profiles,
		Meta: func(string, string) (any, bool) { return nil, false }, Use: func(string) {},
	})
	r := &reader{Book: b}
	for _, ref := range doc.References {
		r.resolveReference(c, ref)
	}
	for i := range r.diags {
		r.diags[i].Pos, r.diags[i].Warning = at, true
	}
	return doc, append(diags, r.diags...)
}
