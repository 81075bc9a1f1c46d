package numfmt

import (
	"strings"
	"unicode"

	"litreport/internal/lazy"
)

// P is the format of a p-value.
const P = "p"

func pValue(p float64) string {
	switch {
	case p >= 0 && p < 0.001:
		return "<0.001"
	case p > 0.999 && p < 1:
		return ">0.999"
	}
	return Show(p, ".3f")
}

// A currency stands before a spec or after it, as a sign or a code: $,.2f, CHF ,.0f, ,.2f € or ,.0f円.
var priced = lazy.Regexp(`^([A-Z]{0,2}\p{Sc} ?|[A-Z]{3} )?([-+]?[,_]?(?:\.\d\d?)?[df]?)( ?\p{Sc}| [A-Z]{3}|[千万百億兆]*[円元원])?$`)

func mayNameCurrency(r rune) bool { return r == '$' || r == ' ' || r > unicode.MaxASCII }

// withCurrency reports false for a spec that names none.
func withCurrency(x float64, spec string) (text string, ok bool, err error) {
	if !strings.ContainsFunc(spec, mayNameCurrency) {
		return "", false, nil
	}
	parts := priced().FindStringSubmatch(spec)
	if parts == nil || parts[1]+parts[3] == "" {
		return "", false, nil
	}
	text, err = Format(x, parts[2])
	if !finite(x) {
		return text, true, err
	}
	digits := strings.TrimLeft(text, "-+")
	return text[:len(text)-len(digits)] + parts[1] + digits + parts[3], true, err
}
