package tabular

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"litreport/internal/parallel"
)

// A label is how strongly a cell says that its row sums up others.
type label uint8

const (
	ordinary label = iota
	blank          // the cell is empty
	hint           // "North total", "All", "Median" or "Total Wine": only the numbers can tell
	average        // "Average", which is also a grade
	total          // "Total", which is also a firm
	subtotal       // "Subtotal" or "Grand total", which are nothing else
)

// A vocabulary holds the words of labels. Their lengths, as bits by first byte, spare most other words the look-up.
type vocabulary struct {
	labels  map[string]label
	lengths [256]uint64
}

func (v *vocabulary) find(word []byte) label {
	if len(word) == 0 || v.lengths[word[0]]>>len(word)&1 == 0 {
		return ordinary
	}
	return v.labels[string(word)]
}

var labelWords = sync.OnceValue(func() *vocabulary {
	words := &vocabulary{labels: map[string]label{}}
	for kind, list := range map[label]string{
		subtotal: "subtotal subtotals grandtotal overalltotal zwischensumme teilergebnis gesamtsumme gesamtergebnis soustotal totalgénéral " +
			"totalgeneral totalgeral subtotale totalecomplessivo subtotaal eindtotaal delsumma 小計 中計 総合計 小计 소계 подытог общийитог",
		total: "total totals sum summe gesamt insgesamt zusammen totaux totale totales totaal totalt summa suma somme soma ialt yhteensä razem " +
			"ogółem celkem összesen toplam итого всего σύνολο المجموع 合計 総計 計 総数 合计 总计 總計 합계 총계",
		average: "average avg durchschnitt mittelwert moyenne promedio gemiddelde среднее 平均 平均値 平均值 평균",
		hint: "all overall combined everyone both world mean median media média ergebnis alle ensemble tous todos tutti " +
			"全体 全国 全社 全部 中央値 전체",
	} {
		for word := range strings.FieldsSeq(list) {
			words.labels[word] = kind
			words.lengths[word[0]] |= 1 << len(word)
		}
	}
	return words
})

// gradeWords show that "Average" is one grade among others.
var gradeWords = lazyPattern(`(?i)\b(good|poor|fair|bad|excellent|high|low|above|below|gut|schlecht|bonne|faible|haute)\b`)

func labelOf(cell string) label {
	const longest = 80
	if cell == "" {
		return blank
	}
	if len(cell) > longest || isDigit(cell[len(cell)-1]) && (isDigit(cell[0]) || consistsOf(cell, isLetterOrDigit)) {
		return ordinary
	}
	words := labelWords()
	var letters [longest]byte
	joined, start, found := letters[:0], 0, false
	endWord := func() {
		found = found || words.find(joined[start:]) != ordinary || endsLikeTotal(joined[start:])
		start = len(joined)
	}
	for _, r := range cell {
		switch {
		case r < utf8.RuneSelf && isLetterOrDigit(byte(r)):
			joined = append(joined, byte(r)|0x20) // a digit has that bit already
		case r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			joined = utf8.AppendRune(joined, unicode.ToLower(r))
		default:
			endWord()
		}
	}
	endWord()
	if whole := words.find(joined); whole != ordinary || !found {
		return whole
	}
	return hint
}

// endsLikeTotal finds the word in scripts that have no spaces, as in 東日本計.
func endsLikeTotal(word []byte) bool {
	return len(word) > 0 && word[len(word)-1] >= utf8.RuneSelf &&
		slices.ContainsFunc([]string{"計", "计", "계", "平均", "평균"}, func(end string) bool { return bytes.HasSuffix(word, []byte(end)) })
}

// A marked is a row whose cell in some column is no ordinary label.
type marked struct {
	row   int
	label label
	text  string
}

// gaps returns the rows in which a column of numbers, such as years or quarters, is empty. One gap is a missing value,
// unless it is in the first column.
func (c draftColumn) gaps(isFirst bool) []marked {
	var found []marked
	for i, x := range c.Values {
		if math.IsNaN(x) {
			found = append(found, marked{row: i, label: blank})
		}
	}
	if len(found) == 1 && !isFirst {
		return nil
	}
	return found
}

// markedRows returns the rows that a column may label as totals. Empty cells count only if withBlanks is set, and they are the exception.
func (c draftColumn) markedRows(withBlanks bool) []marked {
	labels := make([]label, len(c.Texts))
	parallel.Spans(len(labels), func(from, to int) {
		for k := from; k < to; k++ {
			labels[k] = labelOf(c.Texts[k])
		}
	})
	if !slices.ContainsFunc(labels, func(kind label) bool { return kind > blank || kind == blank && withBlanks }) {
		return nil
	}
	var found []marked
	blanks := 0
	for i, k := range c.Of {
		kind, cell := labels[k], c.Texts[k]
		if kind > blank || kind == blank && withBlanks {
			found = append(found, marked{i, kind, cell})
		}
		if kind == blank {
			blanks++
		}
	}
	if 2*blanks > len(c.Of)+1 {
		return slices.DeleteFunc(found, func(m marked) bool { return m.label == blank })
	}
	return found
}
