package timeseries

import (
	"slices"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/plots"
	"litreport/internal/result"
	"litreport/internal/words"
	"litreport/theory/ar"
)

// A Forecast continues a series, whose last observations are Recent.
type Forecast struct {
	ar.Forecast
	Level                float64
	Lower, Upper, Recent []float64
	// Ahead has the times of the forecasts, and X the coordinates of Recent followed by theirs.
	Ahead Timeline
	X     []float64
}

var forecastPart = bind.Topic{
	Types: []bind.AnyType{
		bind.Type[Forecast]{
			Name: "forecast",
			Doc:  "Forecasts of the next observations. Their errors leave out the uncertainty of the model's estimates.",
			Fields: []bind.Field[Forecast]{
				{Name: "mean", Doc: "the forecasts, from one step ahead", Get: func(f Forecast) any { return f.Mean }},
				{Name: "se", Doc: "their standard errors", Get: func(f Forecast) any { return f.SE }},
				{Name: "lower", Doc: "the lower ends of the intervals", Get: func(f Forecast) any { return f.Lower }},
				{Name: "upper", Doc: "the upper ends", Get: func(f Forecast) any { return f.Upper }},
				{Name: "level", Doc: "the probability that each interval covers", Get: func(f Forecast) any { return f.Level }},
				{Name: "dates", Doc: "the date of each, if the series has dates",
					Get: func(f Forecast) any { return f.Ahead.datesField() }},
			},
			Show: func(f Forecast) any {
				return f.Ahead.tabulate(word("step"), plots.Counting(1, len(f.Mean)), word("mean"), f.Mean, word("se"), f.SE,
					word("lower %s", words.Percent(f.Level)), f.Lower, word("upper %s", words.Percent(f.Level)), f.Upper)
			},
			Plot: plotForecast,
		},
	},
}

func newForecast(ahead ar.Forecast, level float64, series []float64, line Timeline) (f Forecast, err error) {
	n, steps := len(series), len(ahead.Mean)
	from := max(0, n-max(50, 3*steps))
	f = Forecast{Forecast: ahead, Level: level, Recent: slices.Clone(series[from:])}
	f.Ahead, err = line.next(steps)
	if err != nil {
		return f, err
	}
	f.X = plots.Counting(from, n-from+steps)
	if line.known() {
		f.X = slices.Concat(line.Times.Values[from:], f.Ahead.Times.Values)
	}
	f.Lower, f.Upper, err = ahead.Interval(level)
	return f, err
}

// plotForecast fans the forecast out from the last observation.
func plotForecast(f Forecast) *result.Figure {
	n := len(f.Recent)
	name, last, ahead := word("Forecast, %s interval", words.Percent(f.Level)), f.Recent[n-1:], f.X[n-1:]
	return plots.Panels(f.Ahead.panel("",
		result.Layer{Mark: result.Line, Name: word("Observed"), X: f.X[:n], Y: f.Recent},
		result.Layer{Mark: result.Band, Name: name, X: ahead, Low: slices.Concat(last, f.Lower), High: slices.Concat(last, f.Upper)},
		result.Layer{Mark: result.Line, Name: name, X: ahead, Y: slices.Concat(last, f.Mean)},
	))
}
