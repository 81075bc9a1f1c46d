package compute

import (
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// wire is the JSON of the cache, and of what passes between the supervisor and the worker. It means what it does to
// encoding/json, which goes over each text twice, and so takes twice as long to read a book's entries.
var wire = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false), jsontext.EscapeForHTML(false))

func marshal(v any) ([]byte, error) { return json.Marshal(v, wire) }

func unmarshal(data []byte, v any) error { return json.Unmarshal(data, v, wire) }

// receiver returns a function that reads the next value of a stream.
func receiver(stream io.Reader) func(v any) error {
	decoder := jsontext.NewDecoder(stream, wire)
	return func(v any) error { return json.UnmarshalDecode(decoder, v, wire) }
}
