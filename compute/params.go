package compute

import (
	"maps"
	"slices"
	"strings"

	"litreport/compute/kernel"
	"litreport/internal/diag"
)

func (p *Plan) linkParams(n *node) {
	declared := slices.Sorted(maps.Keys(p.program.Params))
	for _, param := range n.code.Params {
		if !slices.Contains(declared, param.Name) {
			hint := diag.DidYouMean(param.Name, declared)
			if hint == "" {
				hint = "give it a default under params: in report.yml or the front matter"
			}
			p.problems.Add(diag.Errorf(param.At, "there is no parameter %s", param.Name).WithHint(hint))
		}
		p.checkTested(param)
	}
	for _, name := range declared {
		if n.code.AllParams || slices.ContainsFunc(n.code.Params, func(read kernel.Param) bool { return read.Name == name }) {
			n.params = append(n.params, name)
		}
	}
}

// checkTested refuses, as a condition, a text that reads as off. Like any other text it would count as true.
func (p *Plan) checkTested(param kernel.Param) {
	value := p.program.Params[param.Name]
	for _, field := range param.Fields {
		fields, _ := value.(map[string]any)
		value = fields[field]
	}
	text, _ := value.(string)
	if param.Tested && slices.Contains([]string{"false", "f", "no", "n", "off", "0"}, strings.ToLower(text)) {
		p.problems.Add(diag.Errorf(param.At, "this parameter is the text %q, which as a condition would be true", text).
			WithHint(`for a switch, make its default false or true, with no quotes; to test a text, compare it, as in != ""`))
	}
}

// ParamsRead returns the parts of parameters that the cells of calc read, each as its name and the fields that follow.
func (p *Plan) ParamsRead() (paths [][]string) {
	for _, n := range p.nodes {
		for _, param := range n.code.Params {
			paths = append(paths, append([]string{param.Name}, param.Fields...))
		}
		if n.code.AllParams {
			for _, name := range n.params {
				paths = append(paths, []string{name})
			}
		}
	}
	return paths
}
