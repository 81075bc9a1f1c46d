# kernels.R DIR main|network: times R on the inputs that inputs.R and kernels.py have left in DIR.
folder <- commandArgs(TRUE)[1]
part <- commandArgs(TRUE)[2]
data.table::setDTthreads(0)
invisible(lapply(c("bnlearn", "leaps", "mclust"), loadNamespace)) # so that loading is not timed

read_table <- function(name) data.table::fread(file.path(folder, name), data.table = FALSE)
read_doubles <- function(name, n) readBin(file.path(folder, name), "double", n)

# Prints the least time of a few runs, with the answer as describe() words it.
measure <- function(workload, peer, work, describe, runs = 3) {
  least <- Inf
  for (run in seq_len(runs)) {
    gc()
    start <- Sys.time()
    answer <- work()
    least <- min(least, as.numeric(Sys.time() - start, units = "secs"))
    if (least > 1.5) break
  }
  cat(sprintf("%s\t%s\t%.4f\t%s\n", workload, peer, least, describe(answer)))
}

autocovariance <- function(n, lags) {
  x <- read_doubles(sprintf("x%d.bin", lags), n)
  innovation_variance <- function() {
    gamma <- c(acf(x, lags, "covariance", plot = FALSE)$acf)
    gamma[1] - sum(acf2AR(gamma)[lags, ] * gamma[-1])
  }
  measure(paste0("acov-", lags), "R acf+acf2AR", innovation_variance, \(s) sprintf("sigma2=%.12f", s), runs = 1)
}

order_study <- function(n = 1e4, burn_in = 200) {
  penalties <- outer(0:10 / 2, c(2, 2 * log(log(n)), log(n)))
  finds_order_two <- function() {
    x <- filter(rnorm(n + burn_in), c(0.5, -0.3), "recursive")[-(1:burn_in)]
    partial <- c(pacf(x, 10, plot = FALSE)$acf)
    apply(n / 2 * cumsum(c(0, log1p(-partial^2))) + penalties, 2, which.min) == 3
  }
  set.seed(2)
  shares <- function() rowMeans(replicate(2000, finds_order_two()))
  measure("order-study", "R filter+pacf", shares, \(s) paste("AIC,HQ,BIC=", toString(s)), runs = 1)
}

least_squares <- function() {
  x <- matrix(read_doubles("X.bin", 2e7), 1e6)
  y <- read_doubles("y.bin", 1e6)
  first <- function(coefficients) sprintf("b1=%.12f", coefficients[1])
  measure("ols-normal", "R crossprod", \() solve(crossprod(x), crossprod(x, y)), first)
  measure("ols-stable", "R .lm.fit", \() .lm.fit(x, y)$coefficients, first)
}

best_subset <- function() {
  data <- read_table("subset_weak_40.csv")
  x <- as.matrix(data[-1])
  n <- nrow(x)
  m <- ncol(x)
  bic <- function(rss) n * log(rss / n) + seq_along(rss) * log(n)
  # Still exact: a size whose penalty plus the full model's RSS already loses to forward selection cannot win.
  search <- function() {
    forward <- leaps::regsubsets(x, data$y, nvmax = m, method = "forward")
    rss <- forward$ress[-1]
    largest <- min(m, floor((min(bic(rss)) - n * log(rss[m] / n)) / log(n)))
    summary(leaps::regsubsets(x[, forward$vorder[-1] - 1], data$y, nvmax = largest, really.big = TRUE))
  }
  measure("subset", "leaps, presorted + size bound", search, \(s) sprintf("n*log(RSS/n)+k*log(n)=%.6f", min(bic(s$rss))))
}

mixture <- function() {
  x <- read_table("mix.csv")$x
  start <- mclust::unmap(x > median(x))
  fit <- function() mclust::meV(x, start, control = mclust::emControl(tol = 1e-8))
  measure("mixture", "mclust meV, median-split start", fit, \(f) sprintf("loglik=%.4f", f$loglik), runs = 1)
}

reading <- function() {
  peer <- sprintf("fread, %d threads", data.table::getDTthreads())
  measure("csv", peer, \() read_table("big.csv"), \(data) toString(dim(data)))
}

network <- function() {
  data <- read_table("dag_200.csv")
  truth <- bnlearn::empty.graph(names(data))
  bnlearn::arcs(truth) <- as.matrix(read_table("dag_200_truth.csv")[1:2])
  score <- function(graph) bnlearn::score(graph, data, type = "bic-g")
  describe <- function(graph) {
    sprintf("bic-g=%.3f (truth %.3f) SHD=%d", score(graph), score(truth), bnlearn::shd(graph, truth, cpdag = TRUE))
  }
  measure("network", "bnlearn hc", \() bnlearn::hc(data, score = "bic-g"), describe)
}

if (part == "network") {
  network()
} else {
  autocovariance(1e7, 50)
  autocovariance(1e6, 1000)
  order_study()
  least_squares()
  best_subset()
  mixture()
  reading()
}
