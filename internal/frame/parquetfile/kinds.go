package parquetfile

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"

	"litreport/internal/frame"
	"litreport/theory/column"
)

// An unfitError says what a column holds that no frame can.
type unfitError string

func (e unfitError) Error() string { return "it holds " + string(e) }

func (l leaf) read(times string) (_ column.Column, err error) {
	defer asError(&err)
	if l.isList {
		return column.Column{}, unfitError("lists")
	}
	switch t := l.logicalType().(type) {
	case *format.NullType:
		return column.Column{Values: slices.Repeat([]float64{math.NaN()}, l.rows)}, nil
	case *format.DateType:
		values, err := gather(l, math.NaN(), fromIntegers(func(days int64) float64 { return float64(days) * frame.SecondsPerDay }))
		return column.Column{Kind: column.Dates, Values: values}, err
	case *format.TimestampType:
		perSecond := int64(time.Second / t.Unit.Value.Duration())
		return l.moments(fromIntegers(func(n int64) float64 { return seconds(n, perSecond) }), t.IsAdjustedToUTC, times)
	case *format.TimeType:
		return l.spelt(func(n int64) string {
			return time.Time{}.Add(time.Duration(n) * t.Unit.Value.Duration()).Format("15:04:05.999999999")
		})
	case *format.DecimalType:
		return l.decimals(int(t.Scale))
	case *format.IntType:
		return l.integers(t.IsSigned)
	case *format.UUIDType:
		return l.texts(func(b []byte) []byte {
			return fmt.Appendf(nil, "%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
		})
	}
	switch l.Type.V {
	case format.Boolean:
		truths, err := gather(l, column.Unknown, appendTruths)
		return column.Column{Kind: column.Booleans, Truths: truths}, err
	case format.Float, format.Double:
		values, err := gather(l, math.NaN(), appendFloats)
		return column.OfNumbers(values), err
	case format.Int32, format.Int64:
		return l.integers(true)
	case format.Int96:
		return l.moments(appendJulianTimes, l.arrow.zone != "", times)
	case format.ByteArray:
		c, err := l.texts(func(b []byte) []byte { return b })
		if err != nil || !slices.ContainsFunc(c.Levels, func(text string) bool { return !utf8.ValidString(text) }) {
			return c, err
		}
	}
	return column.Column{}, unfitError("bytes, or numbers of an unusual kind")
}

func seconds(n, perSecond int64) float64 {
	return float64(n/perSecond) + float64(n%perSecond)/float64(perSecond)
}

func appendTruths(to []column.Truth, values encoding.Values, n int) []column.Truth {
	bits := values.Boolean()
	for i := range n {
		to = append(to, column.TruthOf(bits[i/8]>>(i%8)&1 == 1))
	}
	return to
}

func appendFloats(to []float64, values encoding.Values, _ int) []float64 {
	if values.Kind() == encoding.Double {
		return append(to, values.Double()...)
	}
	for _, x := range values.Float() {
		to = append(to, float64(x))
	}
	return to
}

// appendJulianTimes reads Spark's and Impala's times: the nanoseconds of the day, and then its Julian number.
func appendJulianTimes(to []float64, values encoding.Values, _ int) []float64 {
	const dayOf1970 = 2440588
	for _, t := range values.Int96() {
		to = append(to, (float64(t[2])-dayOf1970)*frame.SecondsPerDay+seconds(int64(t[1])<<32|int64(t[0]), 1e9))
	}
	return to
}

func fromIntegers[T any](convert func(int64) T) converter[T] {
	return func(to []T, values encoding.Values, _ int) []T {
		if values.Kind() == encoding.Int32 {
			for _, n := range values.Int32() {
				to = append(to, convert(int64(n)))
			}
			return to
		}
		for _, n := range values.Int64() {
			to = append(to, convert(n))
		}
		return to
	}
}

// fromBytes hands convert an integer as its eight bytes, the highest first, which is how a decimal lies in bytes.
func fromBytes[T any](convert func([]byte) T) converter[T] {
	return func(to []T, values encoding.Values, n int) []T {
		switch values.Kind() {
		case encoding.ByteArray:
			data, offsets := values.ByteArray()
			for i := range n {
				to = append(to, convert(data[offsets[i]:offsets[i+1]]))
			}
		case encoding.FixedLenByteArray:
			data, size := values.FixedLenByteArray()
			for i := range n {
				to = append(to, convert(data[i*size:(i+1)*size]))
			}
		default:
			buffer := make([]byte, 0, 8)
			to = fromIntegers(func(n int64) T { return convert(binary.BigEndian.AppendUint64(buffer, uint64(n))) })(to, values, n)
		}
		return to
	}
}

// texts codes what spell makes of each value. Categories keep their order.
func (l leaf) texts(spell func([]byte) []byte) (column.Column, error) {
	var coder column.Coder
	for _, level := range l.arrow.levels {
		coder.CodeOrMissing(level)
	}
	var texts [][]byte
	codes, err := gather(l, -1, func(to []int32, values encoding.Values, n int) []int32 {
		texts = fromBytes(spell)(texts[:0], values, n)
		return column.AppendLevels(&coder, to, texts)
	})
	return column.Column{Kind: column.Texts, Codes: codes, Levels: coder.Texts, Ordered: l.arrow.ordered}, err
}

func (l leaf) spelt(spell func(int64) string) (column.Column, error) {
	return l.texts(func(b []byte) []byte { return []byte(spell(int64(binary.BigEndian.Uint64(b)))) })
}

// integers gives texts if one is too large to be a number exactly, since such are identifiers. Durations are in days.
func (l leaf) integers(signed bool) (column.Column, error) {
	mask := uint64(math.MaxUint64)
	if l.Type.V == format.Int32 {
		mask = math.MaxUint32
	}
	perSecond := l.arrow.perSecond
	values, err := gather(l, math.NaN(), fromIntegers(func(n int64) float64 {
		switch {
		case perSecond != 0:
			return seconds(n, perSecond) / frame.SecondsPerDay
		case signed:
			return float64(n)
		}
		return float64(uint64(n) & mask)
	}))
	if err != nil || !slices.ContainsFunc(values, isBeyondExact) {
		return column.OfNumbers(values), err
	}
	return l.spelt(func(n int64) string {
		if signed {
			return strconv.FormatInt(n, 10)
		}
		return strconv.FormatUint(uint64(n), 10)
	})
}

func isBeyondExact(x float64) bool { return math.Abs(x) >= 1<<53 }

// decimals gives the nearest numbers, or texts as integers does.
func (l leaf) decimals(scale int) (column.Column, error) {
	var whole, wrap big.Int
	unscaled := func(b []byte) *big.Int {
		whole.SetBytes(b)
		if len(b) > 0 && b[0] >= 0x80 {
			whole.Sub(&whole, wrap.Lsh(wrap.SetInt64(1), uint(8*len(b))))
		}
		return &whole
	}
	values, err := gather(l, math.NaN(), fromBytes(func(b []byte) float64 {
		n := unscaled(b)
		if n.BitLen() <= 53 && scale >= 0 && scale <= 22 { // both are exact, so their quotient is the nearest number
			return float64(n.Int64()) / math.Pow10(scale)
		}
		x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", n, -scale), 64)
		return x
	}))
	if err == nil && scale == 0 && slices.ContainsFunc(values, isBeyondExact) {
		return l.texts(func(b []byte) []byte { return unscaled(b).Append(nil, 10) })
	}
	return column.OfNumbers(values), err
}
