package xlsx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	_ "litreport/internal/testkit/seeded"
)

// standardTokens spells what encoding/xml reads, and reports whether the document is sound.
func standardTokens(document string) (tokens []string, sound bool) {
	for decoder := xml.NewDecoder(strings.NewReader(document)); ; {
		token, err := decoder.Token()
		switch token := token.(type) {
		case nil:
			return tokens, errors.Is(err, io.EOF)
		case xml.StartElement:
			tokens = append(tokens, "start "+token.Name.Local)
			for _, a := range token.Attr {
				tokens = append(tokens, fmt.Sprintf("%s=%q", a.Name.Local, a.Value))
			}
		case xml.EndElement:
			tokens = append(tokens, "end "+token.Name.Local)
		case xml.CharData:
			tokens = append(tokens, "text "+string(token))
		}
	}
}

func ownTokens(document io.Reader) (tokens []string, sound bool) {
	for r := newXMLReader(document); ; {
		if err := r.next(); err != nil {
			return tokens, errors.Is(err, io.EOF)
		}
		switch r.kind {
		case startTag:
			tokens = append(tokens, "start "+string(r.name))
			for _, a := range r.attributes {
				tokens = append(tokens, fmt.Sprintf("%s=%q", a.name, a.value))
			}
		case endTag:
			tokens = append(tokens, "end "+string(r.name))
		case characters:
			tokens = append(tokens, "text "+string(r.text))
		}
	}
}

func TestXMLReadsAsTheStandardLibraryDoes(t *testing.T) {
	sound := []string{
		`<c r="A1" t="s"><v>12</v></c>`, `<x:row x14ac:dy="0.25" />`, `<v/>`, `<t xml:space='preserve'> a </t>`, "<t>東京 &amp; &#10;</t>",
		`<t><![CDATA[<b>]]></t>`, `<!-- c -->`, "\r\n", `<f>A1>"2"</f>`, `<c  r = "&lt;"></c >`, `<a_b c="d"e=""/>`, "7",
	}
	damage := []string{"", "<", ">", "/", `"`, "&", "=", " ", ":", "\x02", "\xff", "\uffff", "é", "]]>", "</v>", "1"}
	rapid.Check(t, func(t *rapid.T) {
		document := "<a></a><w>" + strings.Join(rapid.SliceOf(rapid.SampledFrom(sound)).Draw(t, "elements"), "") + "</w>"
		for range 20 {
			at, cut := rapid.IntRange(0, len(document)-1).Draw(t, "at"), rapid.IntRange(0, 1).Draw(t, "cut")
			changed := document[:at] + rapid.SampledFrom(damage).Draw(t, "damage") + document[at+cut:]
			want, wantSound := standardTokens(changed)
			halves := io.MultiReader(strings.NewReader(changed[:at]), strings.NewReader(changed[at:]))
			for _, input := range []io.Reader{strings.NewReader(changed), halves, iotest.OneByteReader(strings.NewReader(changed))} {
				if got, isSound := ownTokens(input); isSound != wantSound || !slices.Equal(got, want) {
					t.Fatalf("%q\n got %q %v\nwant %q %v", changed, got, isSound, want, wantSound)
				}
			}
		}
	})
}
