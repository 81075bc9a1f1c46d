package markdown

import (
	"bytes"
	"strings"
)

// SplitFrontMatter returns the YAML between a file's opening --- and the next, as text that starts on line 2,
// and the text below it with its first line's number. Lines that do not start with a key are Markdown.
func SplitFrontMatter(file []byte) (front string, body []byte, firstLine int) {
	text := bytes.TrimLeft(file, "\n")
	above := file[:len(file)-len(text)]
	opener, rest, _ := bytes.Cut(text, []byte("\n"))
	if string(bytes.TrimRight(opener, blanks)) != "---" {
		return "", file, 1
	}
	length, number, keyed := 0, 2+len(above), false
	for line := range bytes.Lines(rest) {
		trimmed := string(bytes.TrimRight(line, blanks))
		switch {
		case trimmed == "---" || trimmed == "...":
			return string(above) + string(rest[:length]), rest[length+len(line):], number + 1
		case keyed || trimmed == "" || trimmed[0] == '#':
		case strings.Contains(trimmed, ":"):
			keyed = true
		default:
			return "", file, 1
		}
		length += len(line)
		number++
	}
	return "", file, 1
}
