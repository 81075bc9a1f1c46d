# Writes answers.json: for each law, points across it with R's density, distribution function and upper tail.
# Run it in this folder: Rscript answers.R
in_r <- c(chi2 = "chisq", student_t = "t", f_law = "f", beta = "beta", gamma = "gamma", binomial = "binom", poisson = "pois")
laws <- list(
  chi2 = list(0.01, 3, 3e4, 1e7, 1e12),
  student_t = list(0.01, 1, 5, 3e4, 1e9, 1e18),
  f_law = list(c(0.1, 0.1), c(3, 20), c(2, 1e5), c(1e5, 3e5)),
  beta = list(c(0.01, 0.01), c(2, 5), c(0.5, 1e6), c(3, 1e15), c(1e5, 2), c(1e7, 3e7), c(1e12, 1e12)),
  gamma = list(c(0.05, 1e-50), c(2, 1e100), c(1e9, 2)),
  binomial = list(c(30, 0.9), c(100, 1e-12), c(1e6, 0.3), c(1e9, 0.5), c(1e15, 1e-14)),
  poisson = list(1e-8, 10, 1e5, 1e9, 1e12)
)
numbers <- function(x) toString(sprintf("%.17g", x))
entry <- function(family, params) {
  f <- function(kind, x, ...) suppressWarnings(do.call(paste0(kind, in_r[family]), c(list(x), as.list(params), list(...))))
  tails <- c(1e-100, 1e-12, 1e-3, 0.2, 0.49)
  x <- unique(signif(c(f("q", tails), f("q", tails, lower.tail = FALSE)), 14))
  x <- x[is.finite(x) & is.finite(f("d", x)) & (x == 0 | abs(x) > 1e-290)]
  sprintf(
    '{"Family": "%s", "Params": [%s],\n "X": [%s],\n "PDF": [%s],\n "CDF": [%s],\n "Survival": [%s]}', family,
    numbers(params), numbers(x), numbers(f("d", x)), numbers(f("p", x)), numbers(f("p", x, lower.tail = FALSE))
  )
}
entries <- unlist(lapply(names(laws), function(family) lapply(laws[[family]], entry, family = family)))
writeLines(c("[", paste(entries, collapse = ",\n"), "]"), "answers.json")
