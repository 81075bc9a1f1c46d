package parquetfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/encoding/bytestreamsplit"
	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/encoding/plain"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"litreport/internal/large"
)

// A converter appends what the n values of a page or of a dictionary stand for.
type converter[T any] func(to []T, values encoding.Values, n int) []T

// gather returns a leaf's elements.
func gather[T any](l leaf, missing T, convert converter[T]) ([]T, error) {
	all := large.Make[T](l.rows)[:0]
	var dictionary []T
	p := page{leaf: l}
	for _, chunk := range l.chunks {
		start := chunk.DataPageOffset
		if chunk.DictionaryPageOffset > 0 && (start == 0 || chunk.DictionaryPageOffset < start) {
			start = chunk.DictionaryPageOffset
		}
		for rest, end := l.file[start:], len(all)+int(chunk.NumValues); len(all) < end; {
			var err error
			if rest, err = p.read(rest, chunk.Codec); err != nil {
				return nil, err
			}
			before := len(all)
			switch {
			case p.isDictionary:
				dictionary = convert(dictionary[:0], p.values, p.count)[:p.count]
				continue
			case p.isCoded:
				all = slices.Grow(all, p.count)[:before+p.count]
				for i, code := range p.codes[:p.count] {
					all[before+i] = dictionary[code]
				}
			case p.count > 0:
				all = convert(all, p.values, p.count)
			}
			if len(all) != before+p.count {
				return nil, fmt.Errorf("a page has %d values of %d", len(all)-before, p.count)
			}
			if p.count < len(p.levels) {
				all = openGaps(all, before, p.levels, l.present, missing)
			}
		}
	}
	if len(all) != l.rows {
		return nil, fmt.Errorf("it has %d rows of %d", len(all), l.rows)
	}
	return all, nil
}

// openGaps spreads all[start:] over the places whose level says that a value is present.
func openGaps[T any](all []T, start int, levels []byte, present byte, missing T) []T {
	from := len(all)
	all = slices.Grow(all, start+len(levels)-from)[:start+len(levels)]
	for i, level := range slices.Backward(levels) {
		if level == present {
			from--
			all[start+i] = all[from]
		} else {
			all[start+i] = missing
		}
	}
	return all
}

// A page holds count values that are not null, or their codes in the dictionary. The next page takes over its memory.
type page struct {
	leaf
	isDictionary, isCoded bool
	count                 int
	levels, buffer        []byte
	values                encoding.Values
	codes                 []int32
}

// read decodes the page with which data begins.
func (p *page) read(data []byte, codec format.CompressionCodec) (rest []byte, err error) {
	var header format.PageHeader
	if rest, err = decodeStructure(data, &header); err != nil {
		return nil, err
	}
	packed, rest, size := rest[:header.CompressedPageSize], rest[header.CompressedPageSize:], int(header.UncompressedPageSize)
	if header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(packed) {
		return nil, errors.New("a page fails its checksum")
	}
	var levels []byte
	if second := header.DataPageHeaderV2.V; header.Type == format.DataPageV2 { // its levels are not compressed
		levels, packed = packed[:second.DefinitionLevelsByteLength], packed[second.DefinitionLevelsByteLength:]
		size -= len(levels)
		if second.IsCompressed.Valid && !second.IsCompressed.V {
			codec = format.Uncompressed
		}
	}
	if p.buffer, err = unpack(p.buffer, packed, size, codec); err != nil {
		return nil, err
	}
	body := p.buffer
	p.isDictionary = header.Type == format.DictionaryPage
	switch header.Type {
	case format.DictionaryPage:
		p.count = int(header.DictionaryPageHeader.V.NumValues)
		return rest, p.decode(body, format.Plain)
	case format.DataPageV2:
		return rest, p.decodeData(levels, body, header.DataPageHeaderV2.V.NumValues, header.DataPageHeaderV2.V.Encoding)
	case format.DataPage:
		if p.present > 0 {
			end := 4 + binary.LittleEndian.Uint32(body)
			levels, body = body[4:end], body[end:]
		}
		return rest, p.decodeData(levels, body, header.DataPageHeader.V.NumValues, header.DataPageHeader.V.Encoding)
	}
	return nil, fmt.Errorf("the kind of page %v is not known here", header.Type)
}

func (p *page) decodeData(levels, body []byte, rows int32, e format.Encoding) (err error) {
	p.count = int(rows)
	if p.present > 0 {
		if p.levels, err = (&rle.Encoding{BitWidth: bits.Len8(p.present)}).DecodeLevels(p.levels, levels); err != nil {
			return err
		}
		p.levels = slices.Clip(p.levels)[:rows]
		p.count = bytes.Count(p.levels, []byte{p.present})
	}
	p.isCoded = e == format.PlainDictionary || e == format.RLEDictionary //nolint:staticcheck // older writers use the first
	switch {
	case p.count == 0:
		return nil
	case p.isCoded:
		p.codes, err = new(rle.DictionaryEncoding).DecodeInt32(p.codes, body)
		p.codes = slices.Clip(p.codes)
		return err
	}
	return p.decode(body, e)
}

var encodings = map[format.Encoding]encoding.Encoding{
	format.Plain:                new(plain.Encoding),
	format.RLE:                  new(rle.Encoding),
	format.DeltaBinaryPacked:    new(delta.BinaryPackedEncoding),
	format.DeltaLengthByteArray: new(delta.LengthByteArrayEncoding),
	format.DeltaByteArray:       new(delta.ByteArrayEncoding),
	format.ByteStreamSplit:      new(bytestreamsplit.Encoding),
}

func (p *page) decode(body []byte, name format.Encoding) (err error) {
	e, known := encodings[name]
	if !known {
		return fmt.Errorf("the encoding %v is not known here; read the file in an R or Python cell", name)
	}
	data, offsets := p.values.Data()
	switch p.Type.V {
	case format.Boolean:
		p.values, err = encoding.DecodeBoolean(encoding.BooleanValues(data), body, e)
	case format.Int32:
		p.values, err = encoding.DecodeInt32(encoding.Int32ValuesFromBytes(data), body, e)
	case format.Int64:
		p.values, err = encoding.DecodeInt64(encoding.Int64ValuesFromBytes(data), body, e)
	case format.Int96:
		p.values, err = encoding.DecodeInt96(encoding.Int96ValuesFromBytes(data), body, e)
	case format.Float:
		p.values, err = encoding.DecodeFloat(encoding.FloatValuesFromBytes(data), body, e)
	case format.Double:
		p.values, err = encoding.DecodeDouble(encoding.DoubleValuesFromBytes(data), body, e)
	case format.ByteArray:
		p.values, err = encoding.DecodeByteArray(encoding.ByteArrayValues(data, offsets), body, e)
	default:
		p.values, err = encoding.DecodeFixedLenByteArray(encoding.FixedLenByteArrayValues(data, int(p.TypeLength.V)), body, e)
	}
	return err
}
