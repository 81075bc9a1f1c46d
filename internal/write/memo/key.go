package memo

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"reflect"

	"litreport/internal/cache"
)

// Key hashes plain data: strings, numbers and Booleans, and pointers, slices and structs of those.
// It is many times faster than hashing their JSON, which matters for a figure's points.
func Key(values ...any) cache.Key {
	data := make([]byte, 0, 512)
	for _, value := range values {
		data = appendValue(data, reflect.ValueOf(value))
	}
	return sha256.Sum256(data)
}

func appendValue(data []byte, v reflect.Value) []byte {
	data = append(data, byte(v.Kind()))
	switch v.Kind() {
	case reflect.Invalid:
	case reflect.String:
		data = append(binary.AppendUvarint(data, uint64(v.Len())), v.String()...)
	case reflect.Float64:
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(v.Float()))
	case reflect.Int, reflect.Int64:
		data = binary.AppendVarint(data, v.Int())
	case reflect.Bool:
		if data = append(data, 0); v.Bool() {
			data[len(data)-1] = 1
		}
	case reflect.Pointer:
		data = appendValue(data, v.Elem())
	case reflect.Slice:
		data = binary.AppendUvarint(data, uint64(v.Len()))
		for i := range v.Len() {
			data = shortened(appendValue(data, v.Index(i)))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			data = appendValue(data, v.Field(i))
		}
	default:
		panic("memo: cannot hash a " + v.Type().String())
	}
	return data
}

// shortened puts its hash in the place of long data, so that a figure's points are not all copied.
func shortened(data []byte) []byte {
	const long, noKind = 4 << 10, 0xff
	if len(data) < long {
		return data
	}
	sum := sha256.Sum256(data)
	return append(append(data[:0], noKind), sum[:]...)
}
