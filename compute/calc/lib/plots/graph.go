package plots

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/result"
)

var graphPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: "graph(edges, nodes=None, directed=True, undirected=None)",
			Doc: "A diagram of named nodes. An edge is `(from, to)` or `(from, to, label)`, or such a row of a frame. " +
				"`nodes` adds nodes that have no edge. With `directed=False` no edge has an arrow; " +
				"`undirected` is further edges without one.",
			Example: `graph([("rain", "wet"), ("sprinkler", "wet", 0.9)], undirected=[("rain", "sprinkler")])`,
			Do:      graphOf,
		},
	},
}

func graphOf(edges starlark.Sequence, nodes []starlark.Value, directed bool, undirected []starlark.Value) (*result.Figure, error) {
	if max(edges.Len()+len(undirected), len(nodes)) > result.MaxEdges {
		return nil, fmt.Errorf("a graph has at most %d nodes and %d edges", result.MaxNodes, result.MaxEdges)
	}
	g := &result.Graph{}
	node := func(v starlark.Value) int {
		name := value.Text(v)
		if !slices.Contains(g.Nodes, name) {
			g.Nodes = append(g.Nodes, name)
		}
		return slices.Index(g.Nodes, name)
	}
	for _, v := range nodes {
		node(v)
	}
	for i, v := range append(slices.Collect(starlark.Elements(edges)), undirected...) {
		parts, _ := bind.ListElements(v)
		if row, ok := v.(*value.Record); ok {
			parts = row.Values
		}
		if len(parts) != 2 && len(parts) != 3 {
			return nil, fmt.Errorf("an edge is (from, to) or (from, to, label), not %s", value.Text(v))
		}
		edge := result.Edge{From: node(parts[0]), To: node(parts[1]), Directed: directed && i < edges.Len()}
		if len(parts) == 3 && parts[2] != starlark.None {
			edge.Label = value.Text(parts[2])
		}
		g.Edges = append(g.Edges, edge)
	}
	fig := &result.Figure{Graph: g}
	return fig, fig.Validate()
}
