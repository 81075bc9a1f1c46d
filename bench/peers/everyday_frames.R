# everyday_frames.R DIR: times data.table, fixest and readxl on the orders that everyday.py has left beside DIR.
# nolint start: object_usage_linter. The linter runs without these packages.
suppressMessages({
  library(data.table)
  library(fixest)
  library(readxl)
})
setDTthreads(0)
setFixest_nthreads(0)
input <- function(name) file.path(dirname(commandArgs(TRUE)[1]), "orders", name)

# Prints the least time of a few runs, and the numbers that answer() takes from the outcome.
measure <- function(workload, peer, work, answer, runs = 3) {
  least <- Inf
  for (run in seq_len(runs)) {
    gc()
    start <- Sys.time()
    outcome <- work()
    least <- min(least, as.numeric(Sys.time() - start, units = "secs"))
    if (least > 1.5) break
  }
  cat(sprintf("%s\t%s\t%.4f\t%s\n", workload, peer, least, paste(sprintf("%.17g", answer(outcome)), collapse = " ")))
}

# Returns an answer that depends on the order of the rows.
weighed <- function(...) \(d) sapply(c(...), \(name) sum(d[[name]] * (seq_len(nrow(d)) - 1)))

contents <- function(d) {
  days <- as.numeric(as.Date(d$day)) - as.numeric(as.Date("2020-01-01"))
  c(nrow(d), sum(days), uniqueN(d$customer), weighed("price")(d))
}

d <- fread(input("orders.csv"))
customers <- fread(input("customers.csv"))
peer <- "R data.table"
measure("frame-csv", peer, \() fread(input("orders.csv")), contents)
measure("frame-group", peer, \() d[, .(n = .N, m = mean(price), q = sum(units)), keyby = customer], weighed("n", "m", "q"))
measure("frame-join", peer, \() customers[d, on = "customer"], weighed("age"))
measure("frame-sort", peer, \() d[order(region, price)], weighed("units"))
measure("frame-filter", peer, \() d[region == "r007" & price > 20], weighed("price"))
measure("frame-categories", "R fixest", \() feols(price ~ units | region, d, vcov = "iid"), \(fit) c(coef(fit), se(fit)))
measure("frame-xlsx", "R readxl", \() read_excel(input("orders.xlsx")), contents)
# nolint end
