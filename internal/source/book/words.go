package book

import (
	"fmt"
	"strings"
)

// A Language is a tag such as "en" or "ja-JP".
type Language string

// Japanese reports whether the page's own words are Japanese. In every other language they are English.
func (l Language) Japanese() bool {
	primary, _, _ := strings.Cut(strings.ToLower(string(l)), "-")
	return primary == "ja"
}

// Say translates one of the page's own phrases, and fills in its verbs as fmt.Sprintf does.
func (l Language) Say(english string, args ...any) string {
	phrase := english
	if translated, ok := japanese[english]; ok && l.Japanese() {
		phrase = translated
	}
	if len(args) == 0 {
		return phrase
	}
	return fmt.Sprintf(phrase, args...)
}

// japanese holds every phrase that a page adds to the author's text.
var japanese = map[string]string{
	// Numbered things.
	"Chapter %s":     "第%s章",
	"Appendix %s":    "付録%s",
	"Section %s":     "%s節",
	"Figure %s":      "図%s",
	"Table %s":       "表%s",
	"Listing %s":     "リスト%s",
	"Equation %s":    "式%s",
	"Claim %s":       "主張%s",
	"Theorem %s":     "定理%s",
	"Lemma %s":       "補題%s",
	"Corollary %s":   "系%s",
	"Proposition %s": "命題%s",
	"Conjecture %s":  "予想%s",
	"Definition %s":  "定義%s",
	"Example %s":     "例%s",
	"Exercise %s":    "練習%s",
	"Solution %s":    "解答%s",
	"Remark %s":      "注釈%s",
	"Algorithm %s":   "アルゴリズム%s",
	"Note %s":        "ノート%s",
	"Tip %s":         "ヒント%s",
	"Warning %s":     "警告%s",
	"Important %s":   "重要%s",
	"Caution %s":     "注意%s",
	"Proof %s":       "証明%s",

	// What a figure shows, for readers who cannot see it.
	"plot":                           "グラフ",
	"line plot":                      "折れ線グラフ",
	"scatter plot":                   "散布図",
	"bar chart":                      "棒グラフ",
	"histogram":                      "ヒストグラム",
	"band":                           "帯",
	"error bars":                     "誤差棒",
	"heat map":                       "ヒートマップ",
	"%s of %s against %s":            "%[3]sに対する%[2]sの%[1]s",
	"%s of %s":                       "%[2]sの%[1]s",
	"%s, showing %s":                 "%s（系列：%s）",
	"%s, in %d panels":               "%s（%dパネル）",
	"%s and more":                    "%sほか",
	"Graph of %s, with no edges":     "%sを頂点とする、辺のないグラフ",
	"Graph of %s, with the edges %s": "%sを頂点とするグラフ（辺：%s）",

	// The text of a chapter.
	"Code":             "コード",
	"Footnotes":        "脚注",
	"Back to the text": "本文に戻る",
	"Not computed":     "未計算",
	"References":       "参考文献",
	", ":               "、",
	": ":               "：",
	" (%s)":            "（%s）",
	".":                "",

	// Verdicts.
	"holds":        "成立",
	"fails":        "不成立",
	"inconclusive": "判定不能",
	"refuted":      "反証済み",
	"not refuted":  "反証できず",

	// The site around the text.
	"Contents":     "目次",
	"On this page": "このページの内容",
	"Appendices":   "付録",
	"Previous":     "前へ",
	"Next":         "次へ",
	"Search":       "検索",

	// The theme's controls.
	"Chapters":                  "章の一覧",
	"All chapters":              "すべての章",
	"Previous and next chapter": "前後の章",
	"Skip to the text":          "本文へ移動",
	"Dark theme":                "ダークテーマ",
	"Results":                   "検索結果",
	"No results":                "見つかりません",
	"Close":                     "閉じる",
	"Copy":                      "コピー",
	"Copied":                    "コピーしました",

	// What cells show.
	"Error":                    "エラー",
	"Interactive":              "操作する",
	"Step":                     "ステップ",
	"Other steps":              "ほかのステップ",
	"missing":                  "欠測",
	"The first %d of %d rows.": "全%[2]d行のうち最初の%[1]d行。",

	// Evidence.
	"(computed: %s)":         "（計算値：%s）",
	"More checks (%d)":       "ほかの検証（%d件）",
	"Equality":               "等式",
	"Condition":              "条件",
	"Simulated mean":         "シミュレーションによる平均",
	"Simulated rate":         "シミュレーションによる割合",
	"Simulated distribution": "シミュレーションによる分布",
	"Typed number":           "記載された数値",
	"Published table":        "公表された表",
	"Left":                   "左辺",
	"Right":                  "右辺",
	"Estimate":               "推定値",
	"Target":                 "理論値",
	"Sample":                 "標本",
	"Law":                    "分布",
	"Typed":                  "記載値",
	"Published":              "公表値",
	"Computed":               "計算値",
	"Required":               "条件",
	"Failing":                "不成立の数",
	"Gap":                    "差",
	"Tolerance":              "許容誤差",
	"Margin":                 "許容幅",
	"Elements":               "要素数",
	"Sample size":            "標本サイズ",

	// The software behind a result.
	"Software":          "ソフトウェア",
	"Packages":          "パッケージ",
	"Run":               "実行方法",
	"Locale":            "ロケール",
	"Time zone":         "タイムゾーン",
	"Names the clock":   "時刻などの参照",
	"confined":          "隔離して実行",
	"sets its own seed": "独自の乱数の種を設定",

	"trusted: what it read was not seen": "信頼して実行（読み込んだものは未記録）",
	"names %s, so it may not repeat":     "%sを参照するため、再現しない場合があります",

	"R or Python opened these for the chapter as a whole.": "RまたはPythonが章全体で開いたファイルです。",

	"The author ran the code with --trust, so the files that it read are not all known. That flag gives it your own rights too: try verify without it first.": "著者は--trustを付けてコードを実行したため、読み込まれたファイルのすべては分かりません。このフラグを付けると、コードはあなたの権限で動きます。まずは付けずにverifyを試してください。",

	// Provenance and the audit.
	"Source":                          "出所",
	"Where the results come from":     "計算結果の出所",
	"The author has hidden the code.": "コードは非公開です。",
	"Value":                           "値",
	"Cell":                            "セル",
	"Cells":                           "セル",
	"File":                            "ファイル",
	"Files":                           "ファイル",
	"Parameters":                      "パラメータ",
	"Seed":                            "乱数の種",
	"Engine":                          "エンジン",
	"Edition":                         "版",
	"Slides":                          "スライド",
	"Audit":                           "監査",
	"Claim":                           "主張",
	"Claims":                          "主張",
	"Statement":                       "内容",
	"Typed numbers":                   "記載された数値",
	"Checks":                          "検証",
	"Other checks":                    "そのほかの検証",
	"Place":                           "場所",
	"Verdict":                         "判定",
	"%s has the digest %s":            "%sのダイジェストは%s",
	"Shown only on the web":           "ウェブ版でのみ表示",
	"Inputs":                          "入力ファイル",
	"%d of %d":                        "%[2]d件中%[1]d件",
	"claims hold":                     "主張が成立",
	"refutations succeed":             "反証に成功",
	"typed numbers hold":              "記載された数値が一致",
	"misprints confirmed":             "誤植を確認",
	"other checks hold":               "そのほかの検証が成立",
	"other refutations succeed":       "そのほかの反証に成功",
	"Reproducing the report":          "レポートの再現",
	"Everything that this report checks, the files that it was computed from, and how to compute it again.":                                                                "このレポートが検証した事項、計算に使ったファイル、再計算の方法をまとめています。",
	"In the project's folder, the first command recomputes every result and compares it with these pages and with %s. The second builds the report again, in their place.": "プロジェクトのフォルダで実行します。1行目はすべての結果を再計算し、各ページおよび%sと照合します。2行目はレポートを作り直し、それらを置き換えます。",
}
