"""maths_book.py DIR CHAPTERS: writes a Hugo site with 50 distinct formulas a chapter. Its content/ is also a book for report."""

import sys
from pathlib import Path

PROSE = (
    "A larger model always fits the sample better, so the *penalty* must grow fast enough to stop it "
    "and slowly enough to keep every real effect. "
)

CONFIG = """baseURL = "/"
title = "Book"
disableKinds = ["taxonomy", "term", "rss", "sitemap"]
[markup.goldmark.extensions.passthrough]
enable = true
delimiters = { block = [["$$", "$$"]], inline = [["$", "$"]] }
"""
PAGE = '<!doctype html><meta charset=utf-8>{{partialCached "nav.html" .}}<h1>{{.Title}}</h1>{{.TableOfContents}}{{.Content}}'
NAVIGATION = '<nav>{{range site.RegularPages}}<a href="{{.RelPermalink}}">{{.Title}}</a>{{end}}</nav>'
FORMULA = '{{transform.ToMath .Inner (dict "output" "htmlAndMathml" "displayMode" (eq .Type "block"))}}'


def section(u: int) -> str:
    sentence = (
        rf"We fit a model of order $k = {u}$ to $x_1,\dots,x_{{{u}}}$ "
        rf"and estimate $\hat\sigma^2_{{{u}}}$ with penalty $d_n = {u}\log\log n$."
    )
    display = rf"L(x^n,{u}) = \frac{{n}}{{2}}\log\left(\gamma_0-\sum_{{j=1}}^{{{u}}}\lambda_j\gamma_j\right)+\frac{{k}}{{2}}d_n"
    return f"\n## Section {u}\n\n{sentence} {PROSE * 3}\n\n$${display}$$\n"


def main() -> None:
    root, chapters = Path(sys.argv[1]), int(sys.argv[2])
    files = {
        "hugo.toml": CONFIG,
        "layouts/single.html": PAGE,
        "layouts/home.html": PAGE,
        "layouts/_partials/nav.html": NAVIGATION,
        "layouts/_markup/render-passthrough.html": FORMULA,
    }
    for c in range(chapters):
        files[f"content/ch{c:04}.md"] = f"---\ntitle: Chapter {c}\n---\n" + "".join(section(10 * c + s) for s in range(10))
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


if __name__ == "__main__":
    main()
