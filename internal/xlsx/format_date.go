package xlsx

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Days as workbooks count them.
const (
	SerialOf1970  = 25569
	DaysTo1904    = 1462
	secondsPerDay = 86400
)

// Windows' numbers of languages.
const german, english, spanish, french, italian, japanese, dutch, portuguese = 7, 9, 10, 12, 16, 17, 19, 22

// languageOf reads a locale such as "407" or "ja-JP". The system's own, such as "F800" or "x-sysdate", is 0.
func languageOf(locale string) int {
	if number, err := strconv.ParseUint(locale, 16, 32); err == nil {
		return int(number & 0x3ff)
	}
	tag, _, _ := strings.Cut(strings.ToLower(locale), "-")
	tags := []string{"x", german: "de", english: "en", spanish: "es", french: "fr", italian: "it", japanese: "ja",
		dutch: "nl", portuguese: "pt"}
	return slices.Index(tags, tag)
}

// calendarNames returns the twelve months and the days from Sunday, or nothing if the language is not known.
func calendarNames(language int) []string {
	names := []string{
		english: "January February March April May June July August September October November December " +
			"Sunday Monday Tuesday Wednesday Thursday Friday Saturday",
		german: "Januar Februar März April Mai Juni Juli August September Oktober November Dezember " +
			"Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag",
		spanish: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre " +
			"domingo lunes martes miércoles jueves viernes sábado",
		french: "janvier février mars avril mai juin juillet août septembre octobre novembre décembre " +
			"dimanche lundi mardi mercredi jeudi vendredi samedi",
		italian: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre " +
			"domenica lunedì martedì mercoledì giovedì venerdì sabato",
		dutch: "januari februari maart april mei juni juli augustus september oktober november december " +
			"zondag maandag dinsdag woensdag donderdag vrijdag zaterdag",
		portuguese: "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro " +
			"domingo segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado",
		japanese: "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月 日曜日 月曜日 火曜日 水曜日 木曜日 金曜日 土曜日",
	}
	if language == 0 {
		language = english
	}
	if language < 0 || language >= len(names) {
		return nil
	}
	return strings.Fields(names[language])
}

func (t token) isDatePart() bool {
	return t.code != "" && t.code != "general" && strings.Contains("ymdhs[ag", t.code[:1])
}

// isDate knows that the letters in 0.00 USD are no parts of a date, and that the zeros in ss.00 are.
func (s section) isDate() bool {
	part, digit := slices.IndexFunc(s.tokens, token.isDatePart), slices.IndexFunc(s.tokens, token.isDigit)
	return part >= 0 && (digit < 0 || digit > part && s.tokens[digit-1].code == ".") && s.find("general") < 0
}

// A moment is a date, with the seconds that its serial number counts.
type moment struct {
	time.Time
	elapsed int64
}

// showDate shows a date with a name in a language that is not known as 2024-01-31.
func (s section) showDate(serial float64, from1904 bool) string {
	if serial < 0 || serial > 3e6 {
		return Plain(serial)
	}
	decimals := min(countDigits(s.tokens), 3)
	elapsed := int64(math.Round(serial*secondsPerDay*math.Pow10(decimals)) * math.Pow10(3-decimals)) // milliseconds
	zero := -SerialOf1970
	if from1904 {
		zero += DaysTo1904
	} else if serial >= 1 && serial < 60 { // Excel counts a 29 February 1900 that never was
		zero++
	}
	m := moment{time.UnixMilli(elapsed).UTC().AddDate(0, 0, zero), elapsed / 1000}
	shown, fraction := "", fmt.Sprintf("%03d", elapsed%1000)
	for i, t := range s.tokens {
		if t.isDigit() && fraction != "" {
			shown, fraction = shown+fraction[:1], fraction[1:]
			continue
		}
		part, known := s.datePart(i, m)
		if !known {
			return strings.TrimSuffix(m.Format(time.DateTime), " 00:00:00")
		}
		shown += part
	}
	return shown
}

func (s section) datePart(i int, m moment) (part string, known bool) {
	code := s.tokens[i].code
	number := func(n int) string { return fmt.Sprintf("%0*d", min(len(strings.Trim(code, "[]")), 2), n) }
	switch {
	case code == "am/pm" && s.language == japanese:
		return []string{"午前", "午後"}[m.Hour()/12], true
	case strings.Contains(code, "/") && code != "/":
		return strings.Split(s.tokens[i].text, "/")[m.Hour()/12], true
	case code == "y" || code == "yy":
		return m.Format("06"), true
	case strings.HasPrefix(code, "g") || strings.HasPrefix(code, "e") && s.language == japanese:
		name, year := era(m.Time, len(code))
		if code[0] == 'e' {
			name = number(year)
		}
		return name, s.language == japanese
	case !s.tokens[i].isDatePart() && code != "e" && code != "ee":
		return s.tokens[i].text, true
	case code[0] == 'y' || code[0] == 'e':
		return m.Format("2006"), true
	case code[0] == '[':
		return number(int(m.elapsed / map[byte]int64{'h': 3600, 'm': 60, 's': 1}[code[1]])), true
	case code[0] == 'h' && s.find("am/pm", "a/p", "上午/下午") >= 0:
		return number((m.Hour()+11)%12 + 1), true
	case code[0] == 'h':
		return number(m.Hour()), true
	case code[0] == 's':
		return number(m.Second()), true
	case len(code) > 2:
		return s.name(code, m.Time)
	case code[0] == 'd':
		return number(m.Day()), true
	case s.isMinute(i):
		return number(m.Minute()), true
	}
	return number(int(m.Month())), true
}

// isMinute reports whether an m follows hours or precedes seconds. Otherwise it is a month.
func (s section) isMinute(i int) bool {
	isUnit := func(t token) bool { return t.isDatePart() && !strings.Contains(t.code, "/") }
	before := slices.Clone(s.tokens[:i])
	slices.Reverse(before)
	h, sec := slices.IndexFunc(before, isUnit), slices.IndexFunc(s.tokens[i+1:], isUnit)
	return h >= 0 && strings.Contains(before[h].code, "h") || sec >= 0 && strings.Contains(s.tokens[i+1+sec].code, "s")
}

// name returns that of a month or a weekday.
func (s section) name(code string, t time.Time) (string, bool) {
	language, at := s.language, 12+int(t.Weekday())
	switch code[0] {
	case 'm':
		at = int(t.Month()) - 1
	case 'a':
		language = japanese
	}
	names := calendarNames(language)
	if len(names) == 0 {
		return "", false
	}
	name := []rune(names[at])
	switch {
	case code == "mmmmm", len(code) == 3 && language == japanese && code != "mmm":
		name = name[:1]
	case code == "ddd" && (language == german || language == dutch):
		name = name[:2]
	case code == "mmm" && language == french:
		return strings.Fields("janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.")[at], true
	case code == "mmm" && names[at] == "maart":
		return "mrt", true
	case len(code) == 3:
		name = name[:min(len(name), 3)]
	}
	return string(name), true
}

// era returns the Japanese era as a letter, as one character or in full, and the year in it.
func era(t time.Time, length int) (name string, year int) {
	starts := []string{"1868-01-01", "1912-07-30", "1926-12-25", "1989-01-08", "2019-05-01"}
	i, _ := slices.BinarySearch(starts, t.Format(time.DateTime))
	i = max(i-1, 0)
	names := [][]string{{"M", "明", "明治"}, {"T", "大", "大正"}, {"S", "昭", "昭和"}, {"H", "平", "平成"}, {"R", "令", "令和"}}
	first, _ := strconv.Atoi(starts[i][:4])
	return names[i][min(length, 3)-1], t.Year() - first + 1
}
