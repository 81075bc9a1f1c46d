package tabular

import (
	"testing"

	"litreport/internal/parallel"
)

func TestProcessorsMayShareADateParser(t *testing.T) {
	parse, _ := DateParser("dmy")
	texts := []string{"31.01.2024", "31 Jan 2024 10:30", "31/01/2024 10:30:15", "Jan 2024"}
	parallel.Each(8, func(k int) {
		for i := range 200 {
			text := texts[(k+i)%len(texts)]
			if _, _, ok := parse(text); !ok {
				t.Errorf("%q was refused", text)
				return
			}
		}
	})
}
