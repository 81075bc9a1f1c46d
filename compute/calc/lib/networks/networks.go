// Package networks states, fits and learns Gaussian networks.
package networks

import (
	"context"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/regression"
	"litreport/compute/calc/value"
	"litreport/theory/criterion"
	"litreport/theory/network"
)

const (
	readMarks    = "marks = read_csv(\"data/marks.csv\")\n"
	chainNetwork = "chain = network([(\"A\", \"B\", 0.8), (\"B\", \"C\", -0.5)])\n"
)

// Topic is what this package adds to the language.
var Topic = bind.Topic{
	Title: "Networks",
	Funcs: []bind.Func{
		{
			Signature: `learn_network(d, penalty="bic", order=None)`,
			Doc: "Finds the Gaussian network on the columns of a frame with the highest score: the maximised log-likelihood " +
				"less d_n/2 for each parameter. With `order`, a list of all the columns, a node's parents come before it. The " +
				"search is exact up to 20 nodes, or 50 with an order, and `.exact` says whether it was. Row labels are left " +
				"out, as in `ols`.",
			Example: readMarks + "learn_network(marks)",
			Do: func(ctx context.Context, d *value.Frame, penalty criterion.Penalty, order []string) (fit *network.Fit, err error) {
				columns, err := regression.ModelColumns(d, regression.VariableNames(d))
				switch {
				case err != nil:
				case order == nil:
					fit, err = network.Learn(ctx, columns, penalty)
				default:
					fit, err = network.LearnOrdered(ctx, columns, order, penalty)
				}
				return fit, regression.InFrame(d, err)
			},
		},
		{
			Signature: `fit_network(d, arcs, penalty="bic")`,
			Doc:       "Estimates and scores the network with the given arcs, as pairs (from, to), on the columns of a frame.",
			Example:   readMarks + `fit_network(marks, [("ALG", "ANL"), ("ALG", "STAT")]).score`,
			Do: func(ctx context.Context, d *value.Frame, arcs []network.Arc, penalty criterion.Penalty) (*network.Fit, error) {
				columns, err := regression.ModelColumns(d, regression.VariableNames(d))
				if err != nil {
					return nil, err
				}
				fit, err := network.FitArcs(ctx, columns, arcs, penalty)
				return fit, regression.InFrame(d, err)
			},
		},
		{
			Signature: "network(arcs, nodes=None, variance=1, intercept=0)",
			Doc: "A Gaussian network from its arcs: a list of (from, to, coefficient), or a frame of three such columns. A " +
				"coefficient that is left out is 1. `nodes` sets the nodes' order, and is needed if one has no arc. The " +
				"errors' `variance` and the `intercept` are each one number, or a dict by node.",
			Example: `network([("A", "C", 0.8), ("B", "C", -0.5)], variance={"C": 0.25}).sample(3)`,
			Do:      newNetwork,
		},
		{
			Signature: "shd(a, b)",
			Doc: "The structural Hamming distance between the equivalence classes of two networks: the number of pairs of nodes " +
				"that they join differently. It is 0 for networks that no data can tell apart. " +
				"Either may be given by its arcs alone.",
			Example: chainNetwork + "shd(learn_network(chain.sample(500)), chain)",
			Do:      structuralDistance,
		},
	},
	Params: []bind.Param{
		bind.AcceptPlain(asArcs),
		bind.AcceptPlain(func(v starlark.Value) (*network.Network, error) {
			if fit, ok := bind.DataOf[*network.Fit](v); ok {
				return &fit.Network, nil
			}
			g, ok := bind.DataOf[*network.Network](v)
			return g, bind.Expect(ok, v, "a network")
		}),
	},
}.With(typesPart)

func structuralDistance(r *bind.Run, a, b starlark.Value) (int, error) {
	var graphs [2]*network.Network
	var arcs [2][]network.Arc
	var nodes []string
	for i, v := range []starlark.Value{a, b} {
		var err error
		graphs[i], err = bind.As[*network.Network](r, v)
		if err == nil {
			nodes = append(nodes, graphs[i].Names()...)
		} else if arcs[i], err = bind.As[[]network.Arc](r, v); err != nil {
			return 0, err
		}
		for _, arc := range arcs[i] {
			nodes = append(nodes, arc.From, arc.To)
		}
	}
	slices.Sort(nodes)
	nodes = slices.Compact(nodes)
	for i := range graphs {
		if graphs[i] == nil {
			var err error
			if graphs[i], err = network.New(nodes, arcs[i]); err != nil {
				return 0, err
			}
		}
	}
	return network.SHD(graphs[0], graphs[1])
}

func asArcs(v starlark.Value) ([]network.Arc, error) {
	rows, ok := v.(starlark.Iterable)
	if !ok {
		return nil, bind.Expect(false, v, "a list of arcs")
	}
	var arcs []network.Arc
	for row := range starlark.Elements(rows) {
		var parts []starlark.Value
		switch row := row.(type) {
		case *value.Record:
			parts = slices.Clone(row.Values)
		case starlark.Tuple, *starlark.List:
			parts = slices.Collect(starlark.Elements(row.(starlark.Iterable)))
		}
		if len(parts) == 2 {
			parts = append(parts, starlark.Float(1))
		}
		var arc network.Arc
		var ok [3]bool
		if len(parts) == 3 {
			arc.From, ok[0] = starlark.AsString(parts[0])
			arc.To, ok[1] = starlark.AsString(parts[1])
			arc.Coef, ok[2] = value.Number(parts[2])
		}
		if slices.Contains(ok[:], false) {
			return nil, fmt.Errorf(`%s is not an arc, such as ("A", "B") or ("A", "B", 0.5)`, value.Text(row))
		}
		arcs = append(arcs, arc)
	}
	return arcs, nil
}

func newNetwork(r *bind.Run, arcs []network.Arc, nodes []string, variance, intercept starlark.Value) (*network.Network, error) {
	if nodes == nil {
		for _, arc := range arcs {
			for _, name := range []string{arc.From, arc.To} {
				if len(nodes) <= network.MaxNodes && !slices.Contains(nodes, name) {
					nodes = append(nodes, name)
				}
			}
		}
	}
	g, err := network.New(nodes, arcs)
	if err != nil {
		return nil, err
	}
	variances, err := byNode(r, variance, nodes, 1)
	if err != nil {
		return nil, fmt.Errorf("variance: %w", err)
	}
	intercepts, err := byNode(r, intercept, nodes, 0)
	if err != nil {
		return nil, fmt.Errorf("intercept: %w", err)
	}
	for i := range nodes {
		if err := g.SetNoise(i, intercepts[i], variances[i]); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// byNode spreads one number over the nodes, or reads a dict in which any node may be left at the usual value.
func byNode(r *bind.Run, v starlark.Value, nodes []string, usual float64) (values []float64, err error) {
	named, ok := bind.Fields(v)
	if !ok {
		x, ok := value.Number(v)
		return slices.Repeat([]float64{x}, len(nodes)), bind.Expect(ok, v, "a number or a dict by node")
	}
	values = slices.Repeat([]float64{usual}, len(nodes))
	for i, name := range named.Names {
		node := slices.Index(nodes, name)
		if node < 0 {
			return nil, fmt.Errorf("%q is not a node", name)
		}
		if values[node], err = bind.As[float64](r, named.Values[i]); err != nil {
			return nil, err
		}
	}
	return values, nil
}
