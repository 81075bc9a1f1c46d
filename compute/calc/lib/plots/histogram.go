package plots

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/value"
	"litreport/internal/result"
	"litreport/internal/weave/numfmt"
	"litreport/theory/dense"
)

const (
	maxBins = 5000
	// edgeSlack is the share of a bin by which a value may fall short of an edge and still count as on it,
	// so that neither 0.1 + 0.2 nor a processor's last bit decides its bin.
	edgeSlack = 1e-9
)

var histogramPart = bind.Topic{
	Funcs: []bind.Func{
		{
			Signature: `histogram(x, bins=None, range=None, density=False, name="", color=None)`,
			Doc: "Counts of values in bins, each of which holds its left edge, and the last its right edge too. " +
				"`bins` is their number or their edges; " +
				"by default they have a round width that suits the data. Values outside `range` are left out. " +
				"With `density`, a bar's area is its share of all the values, so that a law's curve can be laid over it.",
			Example: `plot(histogram(chi2(4).sample(2000), density=True), chi2(4))`,
			Do: func(
				r *bind.Run, x, bins starlark.Value, limits []float64, density bool, name wording, color colour,
			) (*result.Figure, error) {
				fig, err := HistogramLayer(r, x, bins, limits, density, string(name))
				if err == nil {
					fig.Panels[0].Layers[0].Color = string(color)
				}
				return fig, err
			},
		},
	},
}

// HistogramLayer is histogram(x).
func HistogramLayer(r *bind.Run, x, bins starlark.Value, limits []float64, density bool, name string) (*result.Figure, error) {
	c, err := asCoordinate("x", x)
	if err != nil {
		return nil, err
	}
	if c.axis.Categories != nil {
		return nil, value.Hinted("count them, and use bars", "texts have no histogram")
	}
	sample := finiteSample(r, c.values)
	edges, err := binEdges(r, sample, bins, limits)
	if err != nil {
		return nil, err
	}
	heights := binCounts(sample, edges)
	for i := range heights {
		if density {
			heights[i] /= float64(len(sample)) * (edges[i+1] - edges[i])
		}
	}
	return loneLayer(result.Layer{Mark: result.Histogram, Name: name, X: edges, Y: heights}, c.axis, result.Axis{})
}

// binPanels turns the y of each of a figure's layers into a histogram, all on the same bins.
func binPanels(r *bind.Run, fig *result.Figure, layers []*result.Layer) error {
	var all result.Floats
	for _, l := range layers {
		all = append(all, l.Y...)
	}
	edges, err := binEdges(r, finiteSample(r, all), nil, nil)
	if err != nil {
		return err
	}
	for _, l := range layers {
		l.Mark, l.X, l.Y = result.Histogram, edges, binCounts(l.Y, edges)
	}
	for _, p := range PanelPointers(fig) {
		p.X, p.Y = p.Y, (result.Axis{})
		if p.X.Categories != nil {
			return errors.New("texts have no histogram")
		}
	}
	return nil
}

func finiteSample(r *bind.Run, values result.Floats) result.Floats {
	sample := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !result.Axis{}.Shows(v) })
	if lost := len(values) - len(sample); lost > 0 {
		r.Warn("the histogram leaves out %d of %d values: missing, NaN or infinite", lost, len(values))
	}
	return sample
}

func binEdges(r *bind.Run, sample result.Floats, bins starlark.Value, limits []float64) (edges result.Floats, err error) {
	if len(sample) == 0 {
		return nil, errors.New("there are no values to count")
	}
	if limits != nil && (len(limits) != 2 || limits[0] >= limits[1]) {
		return nil, errors.New("range must be two numbers, the lesser first")
	}
	ends := result.Axis{Limits: limits}.Range(sample)
	low, high := ends[0], ends[1]
	if size := max(math.Abs(low), math.Abs(high)); high-low <= max(1e-12*size, 1e-300) { // constant, but for rounding
		low, high = low-max(0.5, size/1000), high+max(0.5, size/1000)
		if bins == nil {
			bins = starlark.MakeInt(1)
		}
	}
	switch {
	case math.IsInf(high-low, 0):
		return nil, errors.New("the values are too far apart to count in bins")
	case bind.IsSequence(bins):
		edges, err = bind.As[[]float64](r, bins)
		if err == nil && (len(edges) < 2 || len(edges) > maxBins+1 || !rises(edges)) {
			err = fmt.Errorf("the edges of bins must be from 2 to %d rising numbers", maxBins+1)
		}
		return edges, err
	case bins != nil:
		n, err := value.Whole(bins)
		if err != nil || n < 1 || n > maxBins {
			return nil, fmt.Errorf("bins is a number from 1 to %d or a list of edges, not %s", maxBins, bins)
		}
		return spread(low, high, n+1, false), nil
	case limits != nil:
		return spread(low, high, int(math.Ceil((high-low)/binWidth(sample, low, high)-edgeSlack))+1, false), nil
	}
	return roundEdges(sample, low, high), nil
}

// roundEdges covers the sample with multiples of a round width. Whole numbers lie inside bins, not on their edges.
func roundEdges(sample result.Floats, low, high float64) (edges result.Floats) {
	width, shift := binWidth(sample, low, high), 0.0
	if width <= 5 && !slices.ContainsFunc(sample, func(v float64) bool { return math.Abs(v-math.Round(v)) > edgeSlack }) &&
		high-low >= 0.5 {
		width, shift = max(width, 1), 0.5
	}
	first, last := math.Floor((low+shift)/width+edgeSlack), math.Ceil((high+shift)/width-edgeSlack)
	for i := range int(max(last-first, 1)) + 1 {
		edges = append(edges, float64((first+float64(i))*width)-shift)
	}
	return edges
}

// binWidth rounds the lesser of the widths of Sturges and of Freedman and Diaconis to 1, 2 or 5 times a power of ten,
// and allows about 80 bins at most.
func binWidth(sample result.Floats, low, high float64) float64 {
	// The quartiles of a few thousand of the values are near enough.
	var some []float64
	for i := 0; i < len(sample); i += len(sample)/4001 + 1 {
		some = append(some, sample[i])
	}
	slices.Sort(some)
	n, quartiles := float64(len(sample)), some[len(some)*3/4]-some[len(some)/4]
	width := (high - low) / (math.Log2(n) + 1)
	if quartiles > edgeSlack*(high-low) {
		width = max(min(width, 2*quartiles/math.Cbrt(n)), (high-low)/80)
	}
	digit, power := numfmt.RoundStep(width)
	return digit * math.Pow10(power)
}

func binCounts(sample, edges result.Floats) result.Floats {
	bins := len(edges) - 1
	counts, starts := make(result.Floats, bins), make([]float64, bins+1)
	before := math.Inf(1)
	for i := range bins {
		width := edges[i+1] - edges[i]
		starts[i], before = edges[i]-edgeSlack*min(before, width), width // a vast bin must not swallow those before it
	}
	starts[bins] = math.Nextafter(edges[bins]+edgeSlack*(edges[bins]-edges[bins-1]), math.Inf(1))
	for _, bin := range dense.Bins(starts, sample) {
		if 0 <= bin && int(bin) < bins {
			counts[bin]++
		}
	}
	return counts
}
