package numfmt

import (
	"math"
	"testing"
)

func TestDefault(t *testing.T) {
	for x, want := range map[float64]string{
		49.7521: "49.75", 1631.1166: "1631", 3482258.63: "3482259", -0.25: "-0.25", 3e-9: "3e-9", 3.14159e-9: "3.142e-9", 0.30004: "0.3000",
		0.30000000000000004: "0.3", 9.99996: "10.00", 0.00012346: "0.0001235", 1e18: "1e18", 1700: "1700", math.Inf(-1): "-∞", math.Copysign(0, -1): "0",
	} {
		if got := Default(x); got != want {
			t.Errorf("%v is %s, want %s", x, got, want)
		}
	}
}

// The answers are Python's, but for the last, where Python writes -0.000.
func TestFormat(t *testing.T) {
	for _, c := range []struct {
		x          float64
		spec, want string
	}{
		{1234.5678, ",.2f", "1,234.57"},
		{0.99548, ".1%", "99.5%"},
		{1234.5, "+.3e", "+1.234e+03"},
		{1234.5, ",", "1,234.5"},
		{1234567, ",", "1,234,567"},
		{1.5e-7, "+", "+1.5e-07"},
		{42, "05d", "00042"},
		{1234567, ",d", "1,234,567"},
		{3.14159, "8.2f", "    3.14"},
		{3.14159, "*<8.2f", "3.14****"},
		{-3.14159, "08.2f", "-0003.14"},
		{1.2345e-05, ".3g", "1.23e-05"},
		{1234567.0, "_.0f", "1_234_567"},
		{2.5, ".0f", "2"},
		{1234.5, "g", "1234.5"},
		{1e-07, "f", "0.000000"},
		{3.5, "^7.1f", "  3.5  "},
		{-1e-9, ".3f", "0.000"},
	} {
		if got, err := Format(c.x, c.spec); got != c.want {
			t.Errorf("%v by %q is %q, want %q (%v)", c.x, c.spec, got, c.want, err)
		}
	}
}

func TestTeX(t *testing.T) {
	for text, want := range map[string]string{"3e-09": `3\times10^{-9}`, "-1,234.5": `-1{,}234.5`, "99.5%": `99.5\%`, "x^2": ""} {
		if got, _ := TeX(text); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}
