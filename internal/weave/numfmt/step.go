package numfmt

import "math"

// RoundStep returns digit·10^power, with a digit of 1, 2 or 5, that is nearest to rough.
func RoundStep(rough float64) (digit float64, power int) {
	exponent := math.Log10(max(rough, 1e-305)) + 1e-5 // off the round numbers, where a last bit would decide
	power = int(math.Floor(exponent))
	switch rest := exponent - float64(power); {
	case rest < 0.15:
		return 1, power
	case rest < 0.5:
		return 2, power
	case rest < 0.85:
		return 5, power
	}
	return 1, power + 1
}
