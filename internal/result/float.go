package result

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// Float is a float64 that survives JSON whole: NaN and the infinities are the strings "NaN", "+Inf" and "-Inf".
type Float float64

// Floats is a slice of numbers that are each written as a Float.
type Floats []float64

func (f Float) MarshalJSON() ([]byte, error) { return appendFloat(nil, float64(f)), nil }

// String returns every digit of the number.
func (f Float) String() string {
	return string(bytes.Trim(appendFloat(make([]byte, 0, 32), float64(f)), `"`))
}

func (f *Float) UnmarshalJSON(data []byte) error {
	x, err := parseFloat(data)
	*f = Float(x)
	return err
}

func (fs Floats) MarshalJSON() ([]byte, error) {
	data := append(make([]byte, 0, 2+21*len(fs)), '[')
	for i, x := range fs {
		if i > 0 {
			data = append(data, ',')
		}
		data = appendFloat(data, x)
	}
	return append(data, ']'), nil
}

func (fs *Floats) UnmarshalJSON(data []byte) error {
	inner, ok := bytes.CutPrefix(data, []byte("["))
	if !ok {
		return fmt.Errorf("%.20s is not a list of numbers", data)
	}
	inner = bytes.TrimSpace(inner[:len(inner)-1])
	*fs = make(Floats, 0, bytes.Count(inner, []byte(","))+1)
	if len(inner) == 0 {
		return nil
	}
	for field := range bytes.SplitSeq(inner, []byte(",")) {
		x, err := parseFloat(bytes.TrimSpace(field))
		if err != nil {
			return err
		}
		*fs = append(*fs, x)
	}
	return nil
}

func appendFloat(data []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return strconv.AppendQuote(data, strconv.FormatFloat(x, 'g', -1, 64))
	case x == 0:
		return append(data, '0') // the sign of a zero does not survive the cache
	case size >= 1 && size < 1e15:
		return strconv.AppendFloat(data, x, 'f', -1, 64)
	}
	return strconv.AppendFloat(data, x, 'g', -1, 64)
}

func parseFloat(data []byte) (float64, error) {
	x, err := strconv.ParseFloat(string(bytes.Trim(data, `"`)), 64)
	if err != nil {
		return 0, fmt.Errorf("%.20s is not a number", data)
	}
	return x, nil
}
