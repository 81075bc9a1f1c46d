package markdown

import (
	"slices"
	"sort"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"litreport/internal/source/settings"
)

type parserSet struct {
	whole   parser.Parser
	blocks  parser.Parser // an included file, whose inlines are parsed with the chapter's
	phrase  parser.Parser // a caption or a title
	printed map[Printed]parser.Parser
}

// parsers lists every piece of syntax, in the order in which they are tried.
var parsers = sync.OnceValue(func() parserSet {
	common := []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(),
		wideSpaced{parser.NewListParser()}, wideSpaced{parser.NewListItemParser()},
		letteredListParser{}, letteredItemParser{},
		indentedCode{parser.NewCodeBlockParser()},
		headingParser{wideSpaced{parser.NewATXHeadingParser()}}, cellNoter{parser.NewFencedCodeBlockParser()},
		parser.NewBlockquoteParser(), extension.NewDefinitionListParser(), extension.NewDefinitionDescriptionParser(),
	}
	typed := []parser.BlockParser{divParser{}, includeParser{}, noteParser{extension.NewFootnoteBlockParser()}, htmlParser{parser.NewHTMLBlockParser()}}
	paragraph := []parser.BlockParser{anyParagraph{parser.NewParagraphParser()}}
	blocks := slices.Concat(typed, common, paragraph)

	safeInlines := []parser.InlineParser{
		inlineRule{"`", (*state).parseCode},
		inlineRule{"$", (*state).parseDollars},
		inlineRule{`\`, (*state).parseCommand},
		inlineRule{"@", (*state).parseMention},
		// The rules above cost little where they succeed.
		inlineRule{"$\\{[]<*_~", (*state).checkEffort},
		inlineRule{"*_", (*state).parseEmphasis},
		inlineRule{"~^", (*state).parseScript},
		inlineRule{"[", (*state).parseTask},
		inlineRule{"|", (*state).parseLineStart},
		bracketParser{parser.NewLinkParser()},
		parser.NewAutoLinkParser(),
	}
	markupInlines := []parser.InlineParser{
		inlineRule{"{", (*state).parseBlockAttrs},
		inlineRule{`"'-.`, (*state).parsePunctuation},
		inlineRule{"<", (*state).noteCodeTag},
		parser.NewRawHTMLParser(),
		inlineRule{"<", (*state).parseOpenComment},
	}
	inlines := slices.Concat(safeInlines, []parser.InlineParser{inlineRule{"{", (*state).parseShortcode}}, markupInlines)
	guestBlocks := slices.Concat([]parser.BlockParser{divParser{}, htmlParser{parser.NewHTMLBlockParser()}}, common, paragraph)
	guestInlines := slices.Concat(safeInlines, markupInlines)

	comments := []parser.ParagraphTransformer{commentCutter{}}
	safeTransformers := []parser.ParagraphTransformer{dashedTableReader{}, linkDefinitions{}, tableTransformer{}}
	transformers := []parser.ParagraphTransformer{dashedTableReader{}, commentCutter{}, linkDefinitions{}, tableTransformer{}}
	return parserSet{
		whole:  newParser(blocks, inlines, transformers),
		blocks: newParser(blocks, nil, transformers),
		phrase: newParser(paragraph, inlines, comments),
		printed: map[Printed]parser.Parser{
			InertBlocks: newParser(slices.Concat(common, paragraph), safeInlines, safeTransformers),
			GuestBlocks: newParser(guestBlocks, guestInlines, transformers),
			GuestPhrase: newParser(paragraph, guestInlines, nil),
		},
	}
})

func newParser(blocks []parser.BlockParser, inlines []parser.InlineParser, transformers []parser.ParagraphTransformer) parser.Parser {
	guarded := make([]guard, len(blocks))
	for i, b := range blocks {
		guarded[i] = guard{b}
	}
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(guarded)...),
		parser.WithInlineParsers(inOrder(inlines)...),
		parser.WithParagraphTransformers(inOrder(transformers)...))
}

func inOrder[T any](values []T) []util.PrioritizedValue {
	ordered := make([]util.PrioritizedValue, len(values))
	for i, v := range values {
		ordered[i] = util.Prioritized(v, i)
	}
	return ordered
}

var stateKey = parser.NewContextKey()

func stateOf(pc parser.Context) *state { return pc.Get(stateKey).(*state) }

func (p *state) newContext() parser.Context {
	pc := parser.NewContext()
	pc.Set(stateKey, p)
	return pc
}

// growingReader shows goldmark the source as includes lengthen it.
type growingReader struct {
	text.Reader
	doc *Document
}

func (r growingReader) Source() []byte { return r.doc.Source }

// parse reads the source from start to its present end.
func (p *state) parse(with parser.Parser, start int, pc parser.Context) ast.Node {
	reader := text.NewReader(p.doc.Source)
	reader.SetPosition(-1, text.NewSegment(start, start))
	reader.AdvanceLine()
	return with.Parse(growingReader{reader, p.doc}, parser.WithContext(pc))
}

// anyParagraph takes every line that no other parser wants as running text, however it is indented.
type anyParagraph struct{ parser.BlockParser }

func (anyParagraph) CanAcceptIndentedLine() bool { return true }

func (p *state) phrase(start int) *Phrase {
	phrase := &Phrase{}
	for paragraph := range Children(p.parse(parsers().phrase, start, p.context)) {
		if phrase.HasChildren() {
			add(phrase, &Literal{Content: " "})
		}
		adopt(phrase, paragraph)
	}
	p.cut(phrase)
	return phrase
}

func (p *state) settingPhrase(v settings.Value) *Phrase { return p.phrase(p.addSetting(v)) }

func (p *state) attrPhrase(a Attr) *Phrase {
	return p.phrase(p.doc.add([]byte(a.Value), []settings.Mark{{At: p.doc.pos(a.valueOffset)}}))
}

// An inlineRule is a piece of inline syntax. At one of its triggers, parse is given the rest of the paragraph,
// and returns a node and the number of bytes that it stands for, or nil.
type inlineRule struct {
	triggers string
	parse    func(p *state, rest excerpt) (ast.Node, int)
}

func (r inlineRule) Trigger() []byte { return []byte(r.triggers) }

func (r inlineRule) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	p := stateOf(pc)
	node, length := r.parse(p, p.rest(parent, reader))
	if node != nil {
		reader.Advance(length)
	}
	return node
}

// An inlineRun is the paragraph, heading or table cell whose inlines are being parsed.
type inlineRun struct {
	block ast.Node
	whole excerpt
	index int // of the present position in whole
	marks int

	inCode, inSingleQuotes, inDoubleQuotes, hasOpenComment bool
}

func (p *state) rest(parent ast.Node, reader text.Reader) excerpt {
	if p.run.block != parent {
		p.run = inlineRun{block: parent, whole: join(p.doc.Source, parent.Lines())}
	}
	_, position := reader.Position()
	whole := p.run.whole
	p.run.index = sort.Search(len(whole.text), func(i int) bool { return whole.offset(i) >= position.Start })
	return whole.from(p.run.index)
}

// before returns the text of the run up to the present position.
func (r *inlineRun) before() []byte { return r.whole.text[:r.index] }
