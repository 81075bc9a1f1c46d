package weave

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"litreport/internal/result"
	"litreport/internal/source/book"
	"litreport/internal/source/cell"
	"litreport/internal/source/markdown"
)

// MostListed is the length at which a writer cuts an origin's lists.
const MostListed = result.MostNames

// IDs holds the id of each cell's entry in the results.
type IDs = map[*cell.Cell]string

// A trail knows where each result came from. It does not change once it is made.
type trail struct {
	results *result.Results
	ids     IDs
	// These are by id. inputs goes by cells, and used by names where the ledger has them.
	cells        map[string]*result.Cell
	origins      map[string]*Origin
	inputs, used map[string]*inputs
	// byChapter holds each chapter's results in reading order, and hashes each input's. Both are by file.
	byChapter map[string][]*result.Cell
	hashes    map[string]string
	// colours are those of the figures' series, by name.
	colours map[string]string
}

// inputs are what a cell reads, itself or through other cells. hosts are the ids of those that ran programs. Each list is sorted.
type inputs struct{ files, params, seeds, hosts []string }

func newTrail(b *book.Book, results *result.Results, ids IDs) *trail {
	t := &trail{
		results: results, ids: ids,
		cells: map[string]*result.Cell{}, origins: map[string]*Origin{}, inputs: map[string]*inputs{}, used: map[string]*inputs{},
		byChapter: map[string][]*result.Cell{}, hashes: map[string]string{},
	}
	for _, r := range results.Cells {
		t.cells[r.ID] = r
		t.origins[r.ID] = &Origin{
			ID: r.ID, Place: labelledPlace(r), At: r.At, Code: r.Code, Language: cmp.Or(r.Language, markdown.Language), Pending: r.Pending,
		}
	}
	for _, file := range results.Inputs {
		t.hashes[file.Path] = file.SHA256
	}
	programs := map[string][]*cell.Cell{}
	for _, c := range b.Program.Chapters {
		programs[c.File] = c.Cells
	}
	for _, chapter := range b.Chapters {
		for _, c := range programs[chapter.File] {
			if r := t.resultOf(c); r != nil && t.origins[r.ID].Page == "" {
				t.origins[r.ID].Page = chapter.Page
				t.byChapter[chapter.File] = append(t.byChapter[chapter.File], r)
				t.followUses(r)
			}
		}
	}
	t.colours = t.chooseColours(b.Program)
	return t
}

// resultOf is the one link from a cell of the book to its entry in the results. It returns nil if there is none.
func (t *trail) resultOf(c *cell.Cell) *result.Cell { return t.cells[t.ids[c]] }

func (t *trail) follow(r *result.Cell) *inputs {
	if known := t.inputs[r.ID]; known != nil {
		return known
	}
	all := &inputs{files: slices.Clone(r.Needs.Files), params: slices.Clone(r.Needs.Params)}
	t.inputs[r.ID] = all // before its needs, so that a cycle in an edited ledger ends
	if r.Needs.Seed != nil {
		all.seeds = []string{strconv.FormatInt(*r.Needs.Seed, 10)}
	}
	if len(r.Programs) > 0 {
		all.hosts = []string{r.ID}
	}
	t.addInputs(all, r.Needs.Cells)
	return all
}

func (t *trail) followUses(r *result.Cell) {
	if r.Uses == nil {
		t.used[r.ID] = t.follow(r)
		return
	}
	all := &inputs{files: r.Uses.Files, params: r.Uses.Params}
	for _, seed := range r.Uses.Seeds {
		all.seeds = append(all.seeds, strconv.FormatInt(seed, 10))
	}
	t.addInputs(all, r.Uses.Cells)
	t.used[r.ID] = all
}

func (t *trail) addInputs(all *inputs, ids []string) {
	for _, id := range ids {
		if needed := t.cells[id]; needed != nil {
			more := t.follow(needed)
			*all = inputs{
				union(all.files, more.files), union(all.params, more.params), union(all.seeds, more.seeds), union(all.hosts, more.hosts),
			}
		}
	}
}

func union(a, b []string) []string {
	if len(a) == 0 {
		return b
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// upstream returns what r rests on, nearest first, and stops once there is more than a list shows.
// A session is nothing that a reader could open.
func (t *trail) upstream(r *result.Cell) (found []Antecedent) {
	whole := slices.Clone(r.Needs.Cells)
	if r.Uses != nil {
		whole = slices.Clone(r.Uses.Cells)
		for _, binding := range r.Uses.Names {
			if origin := t.origins[binding.Cell]; origin != nil {
				found = append(found, origin.statement(binding))
			}
		}
	}
	for i := 0; i < len(whole) && len(found) <= MostListed; i++ {
		c := t.cells[whole[i]]
		isListed := slices.ContainsFunc(found, func(a Antecedent) bool { return a.Cell.ID == whole[i] })
		if c != nil && c != r && !c.IsSession() && !isListed {
			found, whole = append(found, t.origins[c.ID].statement(result.Binding{})), append(whole, c.Needs.Cells...)
		}
	}
	return found
}

// statement finds the line of a cell that binds a name, or without one its first line of code.
func (o *Origin) statement(binding result.Binding) Antecedent {
	a, number := Antecedent{Cell: o, Place: o.Place}, o.At.Line-1
	for line := range strings.Lines(o.Code) {
		number, line = number+1, strings.TrimSpace(line)
		isCode := line != "" && line[0] != '#'
		if isCode && number >= binding.Line && (binding.Name == "" || slices.Contains(strings.FieldsFunc(line, endsName), binding.Name)) {
			a.Code = line
			if binding.Name != "" {
				a.Place = o.At.File + ":" + strconv.Itoa(number)
			}
			break
		}
	}
	return a
}

func endsName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// originsOf completes the origins that a chapter lists, which no other chapter does.
func (t *trail) originsOf(c *book.Chapter) (origins []*Origin) {
	for _, r := range t.byChapter[c.File] {
		origin, read := t.origins[r.ID], t.used[r.ID]
		if isTyped(r) {
			origin.Check = showing{cell: r, origin: origin, lang: c.Lang}.check(firstCheck(r))
		}
		if v := inlineValue(r); r.Kind == string(cell.Inline) && len(v.Shape) == 0 && len(v.Numbers) == 1 {
			origin.Value = Number{ASCII: result.Float(v.Numbers[0]).String(), Spelt: true}
		}
		origin.From = t.upstream(r)
		for _, path := range read.files[:min(len(read.files), MostListed+1)] {
			origin.Files = append(origin.Files, result.File{Path: path, SHA256: t.hashes[path]})
		}
		for _, name := range read.params[:min(len(read.params), MostListed+1)] {
			origin.Params = append(origin.Params, Setting{name, paramText(t.results.Params[name])})
		}
		origin.Seeds = read.seeds
		var hosts []*result.Cell
		for _, id := range read.hosts {
			hosts = append(hosts, t.cells[id])
		}
		origin.describe(c.Lang, hosts)
		origins = append(origins, origin)
	}
	return origins
}

// Anchor is the place of the origin's entry, which a writer adds to its chapter.
func (o *Origin) Anchor() Anchor { return Anchor{Page: o.Page, ID: "origin-" + o.ID} }

func placeOf(r *result.Cell) string { return r.At.File + ":" + strconv.Itoa(r.At.Line) }

func labelledPlace(r *result.Cell) string {
	if r.Label == "" {
		return placeOf(r)
	}
	return placeOf(r) + " (" + r.Label + ")"
}

// paramText writes a parameter as text, or as JSON.
func paramText(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(data)
}
