# Says where this R and its packages are. It runs outside the sandbox, in an empty folder. See installation.go.

say <- function(key, values) cat(sprintf("\nreport %s %s\n", key, values), sep = "")
folders <- function(name) path.expand(strsplit(Sys.getenv(name), .Platform$path.sep, fixed = TRUE)[[1]])

home <- R.home()
say("program", file.path(R.home("bin"), if (.Platform$OS.type == "windows") "Rscript.exe" else "Rscript"))
say("mount", c(home, R.home("share"), R.home("include"), R.home("doc")))
if (basename(dirname(home)) %in% c("lib", "lib64")) say("prefix", dirname(dirname(home)))

say("library", c(.libPaths(), folders("R_LIBS_USER"), folders("R_LIBS_SITE")))
say("env", paste0("R_LIBS=", paste(.libPaths(), collapse = .Platform$path.sep)))
say("file", c(
  file.path(home, c("bin/exec/R", "lib/libR.so", "lib/libRblas.so", "etc/Renviron", "etc/Renviron.site", "etc/Rprofile.site")),
  path.expand(c("~/.Rprofile", "~/.Renviron")), folders("R_PROFILE_USER"), folders("R_ENVIRON_USER"), La_library()
))

# A project's renv library is links into this cache.
cache <- Sys.getenv("R_USER_CACHE_DIR", Sys.getenv("XDG_CACHE_HOME", "~/.cache"))
roots <- c(folders("RENV_PATHS_ROOT"), path.expand(c(file.path(cache, "R/renv"), "~/.local/share/renv")))
say("mount", c(strsplit(Sys.getenv("RENV_PATHS_CACHE"), "[;:]")[[1]], file.path(roots, "cache")))
