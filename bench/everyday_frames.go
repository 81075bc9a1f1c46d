package main

import "fmt"

// frameChores work on 2 million orders by 100,000 customers in 200 regions. Most answers weigh a column by each row's place,
// so that they depend on the order of the rows.
func frameChores() []chore {
	const load = `d = read_csv("/orders/orders.csv")` + "\n" + `c = read_csv("/orders/customers.csv")`
	weighed := func(name string) string { return fmt.Sprintf("sum(out[%q] * vector(range(len(out))))", name) }
	contents := `[len(out), sum(out["day"] - date("2020-01-01")), len(unique(out["customer"])), ` + weighed("price") + "]"
	chores := []chore{
		{
			name: "frame-csv", work: "Read a CSV file with texts and dates, 2 million rows", target: 1,
			load: "pass", cell: `out = read_csv("/orders/orders.csv")`, answer: contents,
		},
		{
			name: "frame-xlsx", work: "Read a workbook with texts and dates, 100,000 rows", target: 0.33,
			load: "pass", cell: `out = read_xlsx("/orders/orders.xlsx")`, answer: contents,
		},
		{
			name: "frame-group", work: "Summarise 2 million rows in 100,000 groups", target: 2,
			load: load, cell: `out = d.summarise("customer", n=len, m=("price", mean), q=("units", sum))`,
			answer: fmt.Sprintf("[%s, %s, %s]", weighed("n"), weighed("m"), weighed("q")),
		},
		{
			name: "frame-join", work: "Join 2 million rows with 100,000", target: 2,
			load: load, cell: `out = d.join(c, on="customer")`, answer: "[" + weighed("age") + "]",
		},
		{
			name: "frame-sort", work: "Sort 2 million rows by a text and a number", target: 2,
			load: load, cell: `out = d.sort(["region", "price"])`, answer: "[" + weighed("units") + "]",
		},
		{
			name: "frame-filter", work: "Filter 2 million rows by a text and a number", target: 1,
			load: load, cell: `out = d[(d["region"] == "r007") & (d["price"] > 20)]`, answer: "[" + weighed("price") + "]",
		},
		{
			name: "frame-categories", work: "Regress on 200 categories, 2 million rows", target: 1,
			load: load, cell: `out = ols(d, "price", ["units", "region"])`, answer: "[out.coef[1], out.se[1]]",
		},
	}
	for i := range chores {
		chores[i].scripts, chores[i].tolerance = []script{{"python", "everyday.py", "frames"}, {"Rscript", "everyday_frames.R"}}, 1e-9
	}
	return chores
}
