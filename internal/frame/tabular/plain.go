package tabular

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// maxExact is the bound up to which a float64 holds every whole number.
const maxExact = 1 << 53

// noMark admits whole numbers only: it is a byte that UTF-8 never uses.
const noMark = 0xff

func isDigit(c byte) bool         { return c-'0' < 10 }
func isLetter(c byte) bool        { return c|0x20-'a' < 26 }
func isLetterOrDigit(c byte) bool { return isLetter(c) || isDigit(c) }

// eachByte has a 1 in each byte of a word.
const eachByte = 0x0101010101010101

// plainCell reads a number as programs write it: a sign, digits with the decimal mark, and an exponent. It returns the
// correctly rounded value. It declines any other text, and digits that may be an identifier: see isIdentifier.
//
// Branches on single digits would be guessed wrongly, so it takes eight at a time.
func plainCell(text []byte, mark byte) (float64, bool) {
	const room = 24
	if len(text) == 0 || len(text) > 21 {
		return anyNumber(text, mark)
	}
	if cap(text) <= room {
		text = append(make([]byte, 0, room+1), text...)
	}
	var sign uint64
	if text[0] == '-' {
		sign = 1
	}
	digits, n := (*[room]byte)(text[sign:sign+room]), len(text)-int(sign)
	word := func(at int) uint64 {
		return (binary.LittleEndian.Uint64(digits[at:]) ^ '0'*eachByte) & firstBytes[(n-at+16)&63]
	}
	first := word(0)
	if bits.ReverseBytes16(uint16(first)) < 10 && n > 1 { // a zero and a digit
		return 0, false
	}
	// The digits before the mark close its gap, which leaves a zero in front.
	marked := nonDigits(first)
	whole, before := bits.TrailingZeros64(marked)/8, marked>>7-1
	if marked != 0 {
		first = first&before<<8 | first&(^before<<8)
	}
	var x float64
	switch {
	case marked == 0 && n > 0 && n <= 8:
		x = float64(int64(eightDigits(first << ((64 - 8*n) & 63))))
	case marked == 0 && n > 8 && n <= 15 && nonDigits(word(8)) == 0:
		x = float64(int64(eightDigits(first)*powersOfTen[n-8] + eightDigits(word(8)<<((128-8*n)&63))))
	case marked == 0 || marked&(marked-1) != 0 || digits[whole] != mark || n == 1 || n > 20:
		return anyNumber(text, mark)
	case n <= 8: // both operands are exact, so the quotient is correctly rounded (Clinger 1990)
		x = float64(int64(eightDigits(first))) / float64(int64(powersOfTen[7-whole]))
	default: // the product falls short by less than 2, which seldom matters to its rounding (Lemire 2021)
		second, third := word(8), word(16)
		mantissa := eightDigits(first)*1e12 + eightDigits(second)*1e4 + eightDigits(third<<32)
		zeros, inverse := bits.LeadingZeros64(mantissa), &inversePowers[19-whole]
		product, _ := bits.Mul64(mantissa<<(zeros&63), inverse.units)
		x = float64(int64(product))
		if nonDigits(second)|nonDigits(third) != 0 || x != float64(int64(product+2)) && mantissa != 0 {
			return anyNumber(text, mark)
		}
		x *= math.Float64frombits(uint64(1023+inverse.exponent-zeros) << 52)
	}
	return math.Float64frombits(math.Float64bits(x) | sign<<63), true
}

// PlainNumber is plainCell with a decimal point.
func PlainNumber(text []byte) (float64, bool) { return plainCell(text, '.') }

// firstBytes[n+16] masks the first n bytes of a word.
var firstBytes = func() (masks [64]uint64) {
	for i := range masks {
		masks[i] = 1<<(8*max(i-16, 0)) - 1
	}
	return masks
}()

// An inversePower is 10⁻ᵏ as units/2⁶⁴ × 2^exponent, with 63 bits that are rounded down.
type inversePower struct {
	units    uint64
	exponent int
}

var inversePowers = func() (table [len(powersOfTen)]inversePower) {
	for k, power := range powersOfTen {
		zeros := bits.LeadingZeros64(power)
		units, _ := bits.Div64(1<<62, 0, power<<zeros)
		table[k] = inversePower{units, zeros - 62}
	}
	return table
}()

// nonDigits sets the top bit of each byte that is above 9, or follows one above 137.
func nonDigits(digits uint64) uint64 { return (digits | (digits + 0x76*eachByte)) & (0x80 * eachByte) }

// eightDigits returns the number whose digits are the bytes of a word, the first in the lowest.
func eightDigits(digits uint64) uint64 {
	digits = (digits * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
	digits = (digits * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return digits * (10000<<32 + 1) >> 32
}

func exponentLength(text []byte) int {
	i := 1
	if i < len(text) && (text[i] == '-' || text[i] == '+') {
		i++
	}
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

// anyNumber is the slow and general form of plainCell.
func anyNumber(text []byte, mark byte) (float64, bool) {
	digits := bytes.TrimPrefix(text, []byte("-"))
	whole := countDigits(digits)
	end := whole
	if end < len(digits) && digits[end] == mark {
		end += 1 + countDigits(digits[end+1:])
	}
	switch rest := digits[end:]; {
	case whole == 0 && end < 2, whole > 1 && digits[0] == '0':
		return 0, false
	case whole == len(digits):
		n, err := strconv.ParseUint(string(digits), 10, 64)
		if len(digits) < len(text) {
			return -float64(n), err == nil && n <= maxExact
		}
		return float64(n), err == nil && n <= maxExact
	case len(rest) == 0:
	case rest[0]|0x20 != 'e' || exponentLength(rest) != len(rest):
		return 0, false
	case len(rest) == len(text)-whole && len(rest) > 1 && isDigit(rest[1]) && isCodeWithE(whole, rest[0]):
		return 0, false
	}
	if mark == ',' {
		text = bytes.Replace(text, []byte(","), []byte("."), 1)
	}
	x, err := strconv.ParseFloat(string(text), 64)
	return x, err == nil
}
