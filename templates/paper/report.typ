// The template of a PDF. An author's own may import it, and replaces each function that it defines itself.
#import "theme.typ": *
#import "pages.typ": *
#import "boxes.typ": *
#import "maths.typ": *

// An author's rules, which apply after those of book.
#let style(body) = body
