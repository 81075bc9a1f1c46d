# inputs.R DIR: writes the inputs as CSV, so that every tool works on the very same numbers.
folder <- commandArgs(TRUE)[1]
save_csv <- function(data, name) data.table::fwrite(as.data.frame(data), file.path(folder, name))

# Correlated predictors, all with small effects, are the hard case for a search of subsets.
weak_predictors <- function(n, m) {
  x <- matrix(rnorm(n * m), n) %*% chol(0.7^abs(outer(1:m, 1:m, "-")))
  colnames(x) <- paste0("x", 1:m)
  effects <- rnorm(m, 0, 0.06)
  data.frame(y = c(x %*% effects) + rnorm(n), x)
}

# A Gaussian network with about 1.5 arcs a node, and a sample whose columns are not in causal order.
random_network <- function(n, nodes) {
  labels <- sprintf("v%03d", sample(nodes))
  x <- matrix(0, n, nodes, dimnames = list(NULL, labels))
  arcs <- NULL
  for (j in 1:nodes) {
    parents <- which(runif(j - 1) < 3 / (nodes - 1))
    weights <- runif(length(parents), 0.3, 0.9) * sample(c(-1, 1), length(parents), TRUE)
    x[, j] <- x[, parents, drop = FALSE] %*% weights + rnorm(n)
    if (length(parents) > 0) {
      arcs <- rbind(arcs, data.frame(from = labels[parents], to = labels[j], weight = weights))
    }
  }
  list(sample = x[, sort(labels)], arcs = arcs)
}

set.seed(1)
save_csv(matrix(rnorm(2e7), 1e6), "big.csv")

set.seed(40)
save_csv(weak_predictors(1000, 40), "subset_weak_40.csv")

set.seed(200)
network <- random_network(5000, 200)
save_csv(network$sample, "dag_200.csv")
save_csv(network$arcs, "dag_200_truth.csv")

set.seed(7)
is_first <- runif(1e6) < 0.4
save_csv(data.frame(x = ifelse(is_first, rnorm(1e6, 0, 1), rnorm(1e6, 3, 1.2))), "mix.csv")
