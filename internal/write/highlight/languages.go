package highlight

const (
	hashComment  = `#.*`
	slashComment = `//.*|/\*[\s\S]*?\*/`
	doubleQuoted = `"(?:\\.|[^"\\\n])*"`
	quoted       = doubleQuoted + `|'(?:\\.|[^'\\\n])*'`
	tripleQuoted = `"""[\s\S]*?"""|'''[\s\S]*?'''|`
	identifier   = `[\p{L}_]\w*`
)

var languages = []language{
	{
		names: "calc starlark star python py", comment: hashComment, text: tripleQuoted + quoted, name: identifier,
		keywords:  "and as assert break class continue def del elif else except finally for from global if import in is lambda not or pass raise return try while with yield",
		constants: "True False None",
	},
	{
		names: "r", comment: hashComment, text: `"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`\\n]+`", name: `(?:[\p{L}_]|\.(?!\d))[\w.]*`,
		keywords:  `(?:break else for function if in next repeat return while)(?!\.)`,
		constants: `(?:TRUE FALSE NULL NA NA_integer_ NA_real_ NA_character_ NaN Inf)(?!\.)`,
	},
	{
		names: "julia jl", comment: hashComment, text: tripleQuoted + doubleQuoted, name: identifier + "!?",
		keywords:  "begin break const continue do else elseif end for function if import in let module return struct using while",
		constants: "true false nothing missing",
	},
	{
		names: "c cpp c++ java stan", comment: slashComment, text: quoted, name: identifier, key: `^#\w+`,
		keywords:  "auto bool break case char class const continue data double else float for if in int long matrix model new parameters private public real return static struct switch typedef vector void while",
		constants: "true false null NULL nullptr",
	},
	{
		names: "go", comment: slashComment, text: quoted + "|`[^`]*`", name: identifier,
		keywords:  "break case chan const continue default defer else for func go if import interface map package range return select struct switch type var",
		constants: "true false nil",
	},
	{
		names: "javascript js typescript ts", comment: slashComment, text: quoted + "|`[^`]*`", name: identifier,
		keywords:  "async await break case catch class const continue else export for function if import in let new of return switch throw try var while",
		constants: "true false null undefined",
	},
	{
		names: "sql", comment: `--.*|/\*[\s\S]*?\*/`, text: `'[^']*'`, name: identifier,
		keywords:  "(?i:and as by case create delete desc distinct else end from group having in inner insert into is join left limit not on or order select set table then union update values when where with)",
		constants: "(?i:null true false)",
	},
	{
		names: "bash sh shell zsh console", comment: `(?<!\S)#.*`, text: quoted, key: `\$\w+|\$\{[^}\n]*\}`,
		keywords: `(?<![\w./-])(?:case do done elif else esac export fi for function if in then while)(?![./-])`,
	},
	{names: "yaml yml", comment: `(?<!\S)#.*`, text: `(?<!\w)(?:` + quoted + ")", key: `\w[\w.-]*(?=:(?:\s|$))`, constants: "true false null"},
	{names: "toml ini", comment: hashComment, text: quoted, name: identifier, key: `^\[.*\]|\w[\w.-]*(?= *=)`, constants: "true false"},
	{names: "json", text: doubleQuoted, name: identifier, key: doubleQuoted + `(?=\s*:)`, constants: "true false null"},
	{names: "tex latex bibtex bib", comment: `%.*`, key: `\\(?:[a-zA-Z]+|.)|^@\w+`},
	{names: "markdown md qmd", comment: `<!--[\s\S]*?-->|^#\|.*`, text: "^```.*|`[^`\\n]+`", key: `^#+ .*|^:::.*`},
}
