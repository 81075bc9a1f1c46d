package lang

import (
	"strings"

	"litreport/internal/diag"
)

const unbound = "no line that binds it has run: it may stand in a branch that was not taken, or further down"

// hints gives the likely fix for Starlark's own messages, by a phrase that they hold.
var hints = []struct{ phrase, hint string }{
	{"does not associate", "only ==, !=, <, <=, > and >= form a chain; join the others with and"},
	{"got for, want", "a comprehension needs square brackets: sum([f(k) for k in ks])"},
	{"NoneType", "None may be a missing value; test for it with is_missing(x)"},
	{"frozen", "values are frozen when their cell ends, and by replicate; change a copy, such as list(xs) or dict(d)"},
	{"got string, want iterable", "list(text) gives a text's characters"},
	{"bool not implemented", "int(condition) is 1 or 0"},
	{"got bool, want int", "int(condition) is 1 or 0"},
	{"mask index: got tuple", "write mask[i][j]"},
	{"unknown binary op: string + ", "turn the number into text with fmt(x)"},
	{"unknown binary op: list ", "vector(xs) makes a list do arithmetic element by element"},
	{"* list", "vector(xs) makes a list do arithmetic element by element"},
	{"unknown binary op: range ", "arange(n) is a vector, which does arithmetic"},
	{"unknown binary op: bool ", "int(condition) is 1 or 0"},
	{"unknown binary op: estimate ", "an estimate's number is its .value"},
	{"got estimate, want", "an estimate's number is its .value; agrees(estimate, target) allows for its error"},
	{"list index: got mask", "only a vector takes a mask: vector(xs)[mask]"},
	{"assign to sliceexpr", "give each slice an assignment of its own"},
	{"call of non-function", "if the name is that of a built-in function, a cell above has bound it anew; and a product needs its *"},
	{"keyword argument must have form", "a name has no dots; for na.rm, write drop_missing(x)"},
	{"undefined: ", unbound},
	{"referenced before assignment", unbound},
	{"got '%', want", "the remainder is %, and whole division //"},
	{"got '{', want", "a block is a colon and indented lines, as in Python"},
	{"got float, want int", "convert it with int(x)"},
	{"got indent, want", "the line is indented more than the one above"},
	{"got ':', want", "range(a, b) gives the whole numbers from a up to b-1"},
}

func reword(at diag.Pos, message string) diag.Diagnostic {
	d := diag.Diagnostic{Pos: at, Message: message}
	for _, h := range hints {
		if strings.Contains(message, h.phrase) {
			return d.WithHint(h.hint)
		}
	}
	return d
}

// ForeignName returns the spelling here of a name that R or NumPy users may type, or "".
func ForeignName(name string) string {
	const noPrefix = "the functions need no prefix: write sqrt(x), not np.sqrt(x)"
	const comprehension = "write [f(x) for x in xs]"
	return map[string]string{
		"np": noPrefix, "numpy": noPrefix, "math": noPrefix, "pd": noPrefix, "plt": "write plot(x, y)",
		"TRUE": "write True", "FALSE": "write False", "true": "write True", "false": "write False",
		"NULL": "write None", "NA": "write nan", "Inf": "write inf", "NaN": "write nan",
		"c": "vector([1, 2, 3]) makes a vector", "array": "write vector(…) or matrix(…)", "length": "write len(x)",
		"std": "write sd(x)", "t": "the transpose is m.T", "lm": "write ols(d, response)", "seq": "write range, arange or linspace",
		"rnorm": "write normal(0, 1).sample(n)", "runif": "write uniform(0, 1).sample(n)", "random": "write normal(0, 1).sample(n)",
		"pow": "write x**y", "e": "write exp(1)", "ln": "write log(x)", "dot": "write x @ y", "crossprod": "write X.T @ X", "eig": "write eigvals(a) or eigh(a)",
		"eigen": "write eigvals(a) or eigh(a)", "comb": "write choose(n, k)", "corrcoef": "write cor(x, y)", "ifelse": "write where(condition, yes, no)",
		"map": comprehension, "sapply": comprehension, "lapply": comprehension, "isinstance": `write type(x) == "int"`, "stats": noPrefix, "scipy": noPrefix,
		"dnorm": "write normal(0, 1).pdf(x)", "pnorm": "write normal(0, 1).cdf(x)", "qnorm": "write normal(0, 1).quantile(p)",
		"pchisq": "write chi2(df).cdf(x)", "qchisq": "write chi2(df).quantile(p)", "pt": "write student_t(df).cdf(x)", "qt": "write student_t(df).quantile(p)",
		"rep": "write [x] * n", "summary": "write describe(d)", "hist": "write histogram(x)", "cat": "write print(…)", "ncol": "write d.shape[1]",
		"nrow": "write len(d)", "paste": "join texts with +", "library": "every built-in function is already there",
	}[name]
}
