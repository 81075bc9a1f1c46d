package templates

import (
	"html/template"
	"strings"
	"testing"
	"testing/fstest"
)

func TestACheckoutWithWindowsLineEndsGivesTheSameTheme(t *testing.T) {
	checkout := texts{fstest.MapFS{"html/page.html": {Data: []byte("<p>\r\n{{.}}\r\n")}}}
	var page strings.Builder
	err := template.Must(template.ParseFS(checkout, "html/*.html")).Execute(&page, "text")
	if err != nil || page.String() != "<p>\ntext\n" {
		t.Errorf("%q, %v", page.String(), err)
	}
}
