package value

import (
	"testing"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

func TestLowerFollowsUnicodeForEachLetter(t *testing.T) {
	full := cases.Lower(language.Und)
	for c := rune(0); c <= unicode.MaxRune; c++ {
		if text := "A" + string(c); unicode.IsGraphic(c) && Lower(text) != full.String(text) {
			t.Errorf("%U", c)
		}
	}
}
