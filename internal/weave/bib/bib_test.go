package bib

import (
	"strings"
	"testing"

	"litreport/internal/cache"
)

const works = `
% A comment, with an address: someone@example.org
@string{jas = "Journal of Lags"}
@article{b, author = {M{\"u}ller, Ada and Bo van Dijk}, title = {Why {AIC}?}, journal = jas, year = 1999, volume = 6, number = 2,
  pages = {461--464}, doi = {10.1/x_y}}
@book{a, author = {Müller, Ada and van Dijk, Bo}, title = {Lags \& <script>}, year = {1999}, edition = {2}, publisher = {Press}, address = {Oslo}}
@incollection{c, author = {A. One and B. Two and C. Three and D. Four}, title = {On \emph{Roots}}, booktitle = {Essays}, editor = {E. Five},
  pages = {1-9}, publisher = {Press}, year = 2001}
@phdthesis{d, author = {Zed, Z. and others}, title = {Noise}, school = {A University}, year = 2003}
@misc{e, author = {{The Data Office}}, title = {Counts}, url = {javascript:alert(1)}}
@book{f, author = {鈴木 讓 and 山田, 花子}, yomi = {Suzuki}, title = {入門}, publisher = {培風館}, year = 2009}
`

func TestChicago(t *testing.T) {
	store := &cache.Cache{Dir: t.TempDir()}
	want := []Reference{
		{"a", "Müller and van Dijk", "1999a", "Müller, Ada, and Bo van Dijk. 1999a. <i>Lags &amp; &lt;script&gt;</i>. 2nd ed. Oslo: Press."},
		{"b", "Müller and van Dijk", "1999b", `Müller, Ada, and Bo van Dijk. 1999b. “Why AIC?” <i>Journal of Lags</i> 6 (2): 461–464. <a href="https://doi.org/10.1/x_y">https://doi.org/10.1/x_y</a>.`},
		{"c", "One et al.", "2001", "One, A., B. Two, C. Three, and D. Four. 2001. “On <i>Roots</i>.” In <i>Essays</i>, edited by E. Five, 1–9. Press."},
		{"f", "鈴木・山田", "2009", "鈴木讓・山田花子 (2009) 『入門』培風館．"},
		{"e", "The Data Office", "n.d.", "The Data Office. n.d. “Counts.” javascript:alert(1)."},
		{"d", "Zed et al.", "2003", "Zed, Z., et al. 2003. “Noise.” PhD thesis, A University."},
	}
	for _, pass := range []string{"cold", "cached"} {
		entries, err := Parse(t.Context(), store, "refs.bib", works)
		if err != nil || len(entries) != len(want) {
			t.Fatalf("%s: %d entries, %v", pass, len(entries), err)
		}
		for i, got := range List(entries) {
			if got != want[i] {
				t.Errorf("%s:\n got %v\nwant %v", pass, got, want[i])
			}
		}
	}
}

func TestBrokenEntryIsLeftOut(t *testing.T) {
	entries, faults := Parse(t.Context(), nil, "refs.bib", "By a@b.example\n@string{s = {S}}\n@book{a,\n title = {T}\n year = 1}\n@book{b, title = {U}}")
	if len(entries) != 1 || len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), "refs.bib:5:2: warning: cannot read this BibTeX entry") {
		t.Errorf("got %v and %v", entries, faults)
	}
}

func TestCSLJSON(t *testing.T) {
	entries, faults := Parse(t.Context(), nil, "refs.json", `[{"id": "a", "author": [{"family": "Doe"}], "issued": {"date-parts": [[2001, 5]]}}]`)
	if list := List(entries); faults != nil || len(list) != 1 || list[0].Authors != "Doe" || list[0].Year != "2001" {
		t.Errorf("got %v and %v", list, faults)
	}
}
