package html

import (
	"encoding/json"
	"html/template"
	"io/fs"
	"slices"
	"strings"

	"litreport/internal/js/npm"
	"litreport/internal/parallel"
)

// assets are the elements that give every page its styles and its scripts.
type assets struct{ Styles, Scripts template.HTML }

func (s *site) publishAssets() (assets, error) {
	styles, err := s.styles(s.out.style("assets/report.css", joined("css/*.css", "", "\n")))
	if err != nil {
		return assets{}, err
	}
	styles = "<script>" + joined("js/head/*.js", "", "") + "</script>\n" + styles

	scripts := s.out.lazyScript("assets/search-index.js", dataScript("report.passages", s.passages()))
	s.publishPreviews()
	scripts += s.out.script("assets/report.js", []byte(joined("js/*.js", "{\n", "}\n")))
	return assets{template.HTML(styles), template.HTML(scripts)}, nil
}

// styles puts the styles of formulas before the theme's, and the author's after them.
func (s *site) styles(theme string) (string, error) {
	styles := theme
	if s.hasMaths.Load() {
		css, err := s.mathsStyle()
		if err != nil {
			return "", err
		}
		styles = s.out.style("assets/katex.css", css) + theme
	}
	for _, sheet := range s.sources.CSS {
		css, err := s.styleSheet(sheet.Path, s.out, nil)
		if err != nil {
			return "", err
		}
		styles += s.out.style("files/"+sheet.Path, css)
	}
	return styles, nil
}

// mathsStyle returns KaTeX's style sheet with its licence, and publishes its fonts in the one format that browsers need.
func (s *site) mathsStyle() (string, error) {
	packages, err := npm.Packages(s.ctx)
	read := func(name string) (data []byte) {
		if err == nil {
			data, err = fs.ReadFile(packages, "katex/"+name)
		}
		return data
	}
	rules := strings.SplitAfter(string(read("dist/katex.min.css")), "}")
	for i, rule := range rules {
		if before, sources, ok := strings.Cut(rule, "url(fonts/"); ok {
			name, _, _ := strings.Cut("fonts/"+sources, ")") // the first is the WOFF2 file
			rules[i] = before + "url(" + strings.TrimPrefix(s.out.offer("assets/"+name, read("dist/"+name)), "assets/") + ")}"
		}
	}
	return "/* KaTeX\n" + string(read("LICENSE")) + "*/\n" + strings.Join(rules, ""), err
}

// dataScript passes data to a page as a script, since a page opened as a file may load scripts but not fetch JSON.
func dataScript(variable string, data any) []byte {
	encoded, _ := json.Marshal(data) // strings always encode
	return slices.Concat([]byte(variable+" = "), encoded, []byte(";\n"))
}

// passages lists, for the search, the address, chapter, heading and text of each section.
func (s *site) passages() [][4]string {
	all := [][4]string{}
	for _, p := range s.pages {
		for _, passage := range p.Passages {
			all = append(all, [4]string{s.out.address(p.Page, s.id(passage.To)), p.PlainName, passage.Title, passage.Text})
		}
	}
	return all
}

// publishPreviews gives each page a script with what other pages refer to. A page previews its own content by copying it.
func (s *site) publishPreviews() {
	if s.out.onePage {
		return
	}
	wanted := map[string]bool{}
	if s.book.WorksPage != "" {
		for _, work := range s.book.Works {
			wanted[workID(work.Key)] = true
		}
	}
	for _, p := range s.pages {
		for label := range p.refers {
			if _, own := p.previews[label]; !own {
				wanted[label] = true
			}
		}
	}
	parallel.Each(len(s.pages), func(i int) {
		p := s.pages[i]
		previews := map[string]string{}
		for label, preview := range p.previews {
			if wanted[label] {
				previews[label] = preview
			}
		}
		if len(previews) > 0 {
			s.out.add("assets/previews/"+p.Page+".js", previewScript(previews))
		}
	})
}

// previewScript leaves < and > as they are, which JSON's default would write in six bytes each.
func previewScript(previews map[string]string) []byte {
	var script strings.Builder
	encoder := json.NewEncoder(&script)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(previews) // strings always encode
	return []byte("Object.assign(report.previews, " + script.String() + ");\n")
}
