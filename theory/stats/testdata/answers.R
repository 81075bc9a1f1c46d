# Writes answers.json, which holds each call below with R's result. Run it in this folder: Rscript answers.R
cars <- read.csv("../../../chapters/data/mtcars.csv")
marks <- read.csv("../../../chapters/data/marks.csv")
mpg <- cars$mpg
wt <- cars$wt
cyl <- cars$cyl
auto <- mpg[cars$am == 0]
manual <- mpg[cars$am == 1]
calls <- expression(
  c(mean(mpg), sd(mpg), quantile(mpg)),
  t.test(mpg, mu = 18),
  t.test(mpg, mu = 18, alternative = "greater", conf.level = 0.9),
  t.test(mpg + 1e9, mu = 1e9 + 18),
  t.test(auto, manual),
  t.test(auto, manual, mu = -5, alternative = "less"),
  t.test(auto, manual, var.equal = TRUE),
  t.test(marks$MECH, marks$VECT, paired = TRUE, conf.level = 0.99),
  cor.test(mpg, wt),
  cor.test(marks$MECH, marks$STAT, alternative = "greater"),
  cor.test(mpg, cyl, method = "spearman", exact = FALSE)[c("estimate", "p.value")],
  cor.test(1:5, c(1, 2, 3, 5, 4), method = "spearman")["p.value"],
  cor.test(1:9, (1:9 * 7) %% 10, method = "spearman")["p.value"],
  cor.test(1:12, (1:12 * 2) %% 13, method = "spearman")["p.value"],
  cor.test(1:40, (1:40 * 3) %% 41, method = "spearman", alternative = "less")["p.value"],
  cor.test(1:40, (1:40 * 38) %% 41, method = "spearman")["p.value"],
  binom.test(500001000, 1e9, 0.5)["p.value"],
  binom.test(7, 20, 0.6),
  binom.test(13, 32, 0.25, conf.level = 0.9),
  binom.test(0, 10, 0.5),
  binom.test(5, 10, 0.5),
  binom.test(7, 20, 0.6, alternative = "less"),
  binom.test(700, 2000, 0.3, alternative = "greater"),
  chisq.test(rbind(c(3, 8), c(4, 3), c(12, 2))),
  chisq.test(rbind(c(12, 7), c(6, 7))),
  chisq.test(rbind(c(12, 7), c(6, 7)), correct = FALSE),
  chisq.test(c(11, 7, 14)),
  chisq.test(c(315, 108, 101, 32), p = c(9, 3, 3, 1) / 16)
)
numbers <- function(r) {
  if (!inherits(r, "htest")) return(unlist(r))
  if (is.null(r$conf.int)) return(c(r$statistic, r$parameter, r$p.value))
  estimate <- if (length(r$estimate) == 2) r$estimate[1] - r$estimate[2] else r$estimate
  c(estimate, r$conf.int, r$p.value, if (names(r$statistic) == "t") c(r$statistic, r$parameter))
}
entry <- function(call) {
  figures <- sprintf("%.17g", numbers(suppressWarnings(eval(call))))
  sprintf('  "%s": [%s]', gsub('"', "'", deparse1(call)), toString(sub("Inf", "1e308", figures)))
}
writeLines(c("{", paste(sapply(calls, entry), collapse = ",\n"), "}"), "answers.json")
