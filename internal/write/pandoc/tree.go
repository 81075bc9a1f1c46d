package pandoc

import "encoding/json"

// A Node is a block or an inline of pandoc's tree, as its JSON has it.
type Node struct {
	Type    string `json:"t"`
	Content any    `json:"c,omitempty"`
}

// New returns a node of a type, with its fields in pandoc's order.
func New(kind string, fields ...any) Node {
	for i, field := range fields {
		if nodes, ok := field.([]Node); ok {
			fields[i] = List(nodes)
		}
	}
	switch len(fields) {
	case 0:
		return Node{Type: kind}
	case 1:
		return Node{kind, fields[0]}
	}
	return Node{kind, fields}
}

// List keeps an empty list from being written as null.
func List[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// Attr returns a node's id and pairs of keys and values.
func Attr(id string, pairs ...[2]string) []any { return []any{id, []string{}, List(pairs)} }

// JSON returns a whole document.
func JSON(meta map[string]Node, blocks []Node) ([]byte, error) {
	if meta == nil {
		meta = map[string]Node{}
	}
	return json.Marshal(map[string]any{"pandoc-api-version": []int{1, 23, 1}, "meta": meta, "blocks": List(blocks)})
}

// RunIn puts inlines at the start of the first paragraph, or in one of their own if the blocks start otherwise.
func RunIn(lead, blocks []Node) []Node {
	if len(blocks) == 0 || blocks[0].Type != "Para" {
		return append([]Node{New("Para", lead)}, blocks...)
	}
	first := append(append(lead, New("Space")), blocks[0].Content.([]Node)...)
	return append([]Node{New("Para", first)}, blocks[1:]...)
}

// runOut puts inlines at the end of the last paragraph, or in one of their own.
func runOut(blocks, tail []Node) []Node {
	last := len(blocks) - 1
	if last < 0 || blocks[last].Type != "Para" {
		return append(blocks, New("Para", tail))
	}
	return append(blocks[:last], New("Para", append(blocks[last].Content.([]Node), tail...)))
}
