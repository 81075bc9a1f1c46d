package files

import (
	"math/big"

	"go.starlark.net/starlark"

	"litreport/compute/calc/value"

	"litreport/compute/calc/bind"
	"litreport/compute/calc/lib/frames"
	"litreport/internal/frame/jsonfile"
)

func readJSON(r *bind.Run, path Path, raw bool, types frames.TextByName, times string) (starlark.Value, error) {
	content, warnings, err := jsonfile.Read(r.Context, path, jsonfile.Options{Raw: raw, Types: types, Times: times})
	if err != nil {
		return nil, err
	}
	warn(r, warnings)
	return fromJSON(content), nil
}

func fromJSON(content any) starlark.Value {
	switch content := content.(type) {
	case *big.Int:
		return starlark.MakeBigInt(content)
	case []any:
		elements := make([]starlark.Value, len(content))
		for i, element := range content {
			elements[i] = fromJSON(element)
		}
		return starlark.NewList(elements)
	case jsonfile.Object:
		dict := value.NewDict(len(content))
		for _, member := range content {
			_ = dict.SetKey(starlark.String(member.Name), fromJSON(member.Value)) // a new dict takes any text
		}
		return dict
	}
	return bind.Plain(content)
}
