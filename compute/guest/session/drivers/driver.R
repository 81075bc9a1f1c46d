# Runs a chapter's steps, or watches a script. stream.go and recorder.go are the other side.
# knitr takes longer to load than R does to start, so it is loaded only when the code needs it.

exchange <- Sys.getenv("REPORT_EXCHANGE")
job <- eval(parse(file.path(exchange, "job"), encoding = "UTF-8", keep.source = FALSE))
Sys.unsetenv(c("REPORT_EXCHANGE", "R_TESTS"))

state <- new.env()
state$files <- 0
state$scopes <- list()
dense_bytes <- 2^20

# Events ----

`%||%` <- function(x, otherwise) if (is.null(x)) otherwise else x

quoted <- function(x) {
  x <- iconv(enc2utf8(as.character(x)), "UTF-8", "UTF-8", sub = "byte")
  x <- gsub("\"", "\\\"", gsub("\\", "\\\\", x, fixed = TRUE), fixed = TRUE)
  if (any(grepl("[\001-\037]", x, useBytes = TRUE))) {
    for (code in 1:31) x <- gsub(intToUtf8(code), sprintf("\\u%04x", code), x, fixed = TRUE)
  }
  sprintf("\"%s\"", x)
}

# A vector of length 1 is a scalar, unless it is marked with I().
json <- function(x) {
  if (is.list(x) && !is.null(names(x))) {
    x <- x[!vapply(x, is.null, NA)]
    return(paste0("{", paste(quoted(names(x)), vapply(x, json, ""), sep = ":", collapse = ","), "}"))
  }
  items <- switch(typeof(x),
    list = vapply(x, json, ""),
    character = quoted(x),
    logical = ifelse(is.na(x), "null", ifelse(x, "true", "false")),
    ifelse(is.finite(x), sprintf("%.17g", x), ifelse(is.na(x), "\"NaN\"", sprintf("\"%f\"", x)))
  )
  if (length(x) == 1 && !is.list(x) && !inherits(x, "AsIs")) items else paste0("[", paste(items, collapse = ","), "]")
}

numbers <- function(x) I(as.double(unclass(x)))
texts <- function(x) if (!is.null(x)) I(as.character(x))

new_name <- function() {
  state$files <- state$files + 1
  sprintf("%d-%d", Sys.getpid(), state$files)
}

# The event's line goes to the real standard error, whatever the code has done with sink().
emit <- function(event, ...) {
  name <- new_name()
  writeBin(charToRaw(json(list(event = event, ...))), file.path(exchange, name))
  flush(stdout())
  diverted <- sink.number("message")
  if (diverted != 2) {
    sink(type = "message")
    on.exit(sink(getConnection(diverted), type = "message"))
  }
  cat(paste0(job$token, name, "\n"), file = stderr())
}

output <- function(kind, ...) {
  note_figure()
  emit("output", output = list(kind = kind, ...))
}

# The session ----

rebind <- function(name, value, env) {
  force(value)
  unlockBinding(name, env)
  assign(name, value, env)
  lockBinding(name, env)
}

when_loaded <- function(package, action) {
  if (isNamespaceLoaded(package)) action() else setHook(packageEvent(package, "onLoad"), function(...) action())
}

bindings <- function(names = ls(globalenv(), all.names = TRUE)) {
  mget(intersect(names, ls(globalenv(), all.names = TRUE)), globalenv())
}

restore <- function(saved, names = ls(globalenv(), all.names = TRUE)) {
  rm(list = setdiff(names(bindings(names)), names(saved)), envir = globalenv())
  for (name in names(saved)) {
    if (!identical(get0(name, globalenv(), inherits = FALSE), saved[[name]]) || is.null(saved[[name]])) {
      assign(name, saved[[name]], globalenv())
    }
  }
}

keeping_seed <- function(code) {
  saved <- bindings(".Random.seed")
  on.exit(restore(saved, ".Random.seed"))
  code
}

prepare_knitr <- function() {
  knitr::render_markdown()
  knitr::opts_knit$set(rmarkdown.pandoc.to = "html", rmarkdown.runtime = "static", quarto.version = 1)
  knitr::opts_chunk$set(job$defaults)
  state$baseline <- knitr::opts_chunk$get()
  state$source_hook <- knitr::knit_hooks$get("source")
  share_options()
  rebind("kable", remembering(knitr::kable), asNamespace("knitr"))
}

share_options <- function() {
  if (!is.null(state$baseline)) knitr::opts_current$restore(merged(state$baseline, state$options))
}

merged <- function(x, y) {
  x[names(y)] <- y
  x
}

# The options that the code has set for all later chunks.
chunk_defaults <- function() {
  if (is.null(state$baseline)) {
    return(NULL)
  }
  changes(as.list(knitr::opts_chunk$get()), state$baseline)
}

changes <- function(now, before) now[Filter(function(name) !identical(now[[name]], before[[name]]), names(now))]

# Those of some options that can be reported.
plain_options <- function(options) {
  plain <- Filter(function(x) is.atomic(x) && length(x) > 0, options)
  if (length(plain) > 0) plain
}

report_runtime <- function() {
  packages <- lapply(loadedNamespaces(), function(name) {
    path <- if (name == "base") system.file() else getNamespaceInfo(name, "path")
    list(name = name, version = unname(getNamespaceVersion(name)), paths = texts(normalizePath(path, mustWork = FALSE)))
  })
  emit("done", runtime = list(
    version = as.character(getRversion()), locale = state$locale, timezone = state$zone,
    packages = packages, libraries = texts(.libPaths())
  ))
}

# Figures ----
# Each cell draws on a device that writes a file for each page. A page is also recorded, to be drawn again if it is dense.

open_device <- function(format, file) {
  size <- state$size
  if (format == "svg") {
    grDevices::svg(file, size[1], size[2], onefile = FALSE)
  } else {
    grDevices::png(file, size[1], size[2], units = "in", res = 2 * as.numeric(state$options[["dpi"]]))
  }
}

# R calls this when the code first draws.
cell_device <- function(...) {
  folder <- new_name()
  dir.create(file.path(exchange, folder))
  pattern <- file.path(gsub("%", "%%", exchange, fixed = TRUE), folder, "%d")
  format <- if (grepl("png|jpeg", state$options[["dev"]][1])) "png" else "svg"
  # On macOS there is no SVG without XQuartz.
  if (format == "svg" && !isTRUE(grDevices::grSoftVersion()[["cairo"]] != "")) format <- "png"
  open_device(format, pattern)
  grDevices::dev.control("enable")
  state$devices[[as.character(grDevices::dev.cur())]] <- list(folder = folder, format = format, pattern = pattern)
}

is_cell_device <- function(number) {
  identical(attr(.Devices[[number]], "filepath"), state$devices[[as.character(number)]]$pattern %||% NA)
}

draws <- function(operation) {
  routine <- operation[[2]][[1]]
  if (is.call(routine)) {
    return(!identical(routine[[1]], quote(requireNamespace)))
  }
  settings <- c("C_clip", "C_layout", "C_par", "C_plot_window", "C_strHeight", "C_strWidth", "palette", "palette2")
  !is.list(routine) || !isTRUE(routine[["name"]] %in% settings)
}

# A figure stands after the last expression that changed it.
note_figure <- function() {
  if (!is_cell_device(grDevices::dev.cur())) {
    return()
  }
  device <- state$devices[[as.character(grDevices::dev.cur())]]
  file <- paste0(device$folder, "/", max(1, length(list.files(file.path(exchange, device$folder)))))
  plot <- grDevices::recordPlot()
  strokes <- sum(vapply(plot[[1]], draws, NA))
  if (strokes > 0 && !identical(strokes, state$pages[[file]]$strokes)) {
    state$pages[[file]] <- list(file = file, format = device$format, plot = plot, strokes = strokes)
    emit("figure", figure = file)
  }
}

begin_page <- function(...) {
  note_figure()
  emit("page")
}

finish_figures <- function() {
  note_figure()
  for (number in Filter(is_cell_device, grDevices::dev.list())) grDevices::dev.off(number)
  pages <- state$pages
  state$pages <- state$devices <- list()
  kept <- switch(as.character(state$options[["fig.keep"]] %||% "high")[1], none = 0, first = 1, last = length(pages))
  for (page in pages[intersect(kept %||% seq_along(pages), seq_along(pages))]) {
    file <- page$file
    if (page$format == "svg" && isTRUE(file.size(file.path(exchange, file)) > dense_bytes)) {
      file <- new_name()
      page$format <- "png"
      open_device("png", file.path(gsub("%", "%%", exchange, fixed = TRUE), file))
      keeping_seed(suppressWarnings(grDevices::replayPlot(page$plot)))
      grDevices::dev.off()
    }
    image <- list(format = page$format, width = state$size[1], height = state$size[2])
    emit("output", output = list(kind = "image", image = image), file = file, figure = page$file)
  }
}

show_image <- function(path) {
  if (grepl("^https?://", path)) {
    return(output("image", image = list(url = path)))
  }
  file <- new_name()
  if (!file.copy(path, file.path(exchange, file))) stop("cannot open the image '", path, "'", call. = FALSE)
  format <- sub("^jpg$", "jpeg", tolower(tools::file_ext(path)))
  emit("output", output = list(kind = "image", image = list(format = format)), file = file)
}

# Tables ----

has_row_names <- function(x) !is.null(rownames(x)) && !identical(rownames(x), as.character(seq_len(nrow(x))))
is_flat <- function(frame) all(vapply(frame, function(x) is.atomic(x) && is.null(dim(x)), NA))

column <- function(name, x, shown, align = NULL) {
  shown <- trimws(as.character(shown))
  shown[is.na(shown)] <- "NA"
  list(name = name, texts = texts(shown), numbers = if (is.numeric(x)) numbers(as.double(x)), align = align)
}

frame_table <- function(x) {
  rows <- min(nrow(x), 1000)
  if (!identical(class(x), "data.frame") && nrow(x) > getOption("pillar.print_max", getOption("dplyr.print_max", 20))) {
    rows <- min(rows, getOption("pillar.print_min", getOption("dplyr.print_min", 10)))
  }
  top <- as.data.frame(x)[seq_len(rows), , drop = FALSE]
  columns <- unname(Map(function(name, x) column(name, x, format(x, justify = "none")), names(top), top))
  index <- if (has_row_names(top)) list(column("", NULL, rownames(top)))
  list(columns = c(index, columns), index = length(index), omitted = nrow(x) - rows)
}

# What kable() was given, as our table. It is NULL where only kable's own text will do.
kable_table <- function(x, format, arguments) {
  given <- function(name, otherwise) if (name %in% names(arguments)) arguments[[name]] else otherwise
  if (inherits(x, "list") || !is_flat(as.data.frame(x)) || format == "html" && isFALSE(given("escape", TRUE))) {
    return(NULL)
  }
  if (!is.matrix(x)) x <- as.data.frame(x)
  x <- utils::head(x, getOption("knitr.kable.max_rows", nrow(x)))
  header <- given("col.names", NA)
  if (identical(header, NA)) header <- colnames(x)
  header <- as.character(header %||% character(ncol(x)))
  header[is.na(header)] <- "NA"
  digits <- rep_len(given("digits", getOption("digits")), ncol(x))
  align <- unlist(strsplit(as.character(given("align", NULL)), ""))
  columns <- lapply(seq_len(ncol(x)), function(j) {
    values <- shown <- if (is.matrix(x)) as.vector(x[, j]) else x[[j]]
    if (is.numeric(values)) {
      shown <- do.call(base::format, merged(given("format.args", list()), list(x = round(values, digits[j]), trim = TRUE)))
    }
    shown <- replace(as.character(shown), is.na(values) & !is.nan(unclass(values)), getOption("knitr.kable.NA", "NA"))
    column(rev(header)[ncol(x) + 1 - j], values, shown, if (length(align) > 0) rep_len(align, j)[j])
  })
  named <- given("row.names", NA)
  index <- if (isTRUE(named) || is.na(named) && has_row_names(x)) {
    list(column(if (length(header) > ncol(x)) header[1] else "", NULL, rownames(x) %||% seq_len(nrow(x))))
  }
  caption <- stats::na.omit(as.character(given("caption", NULL)))
  list(caption = paste(caption, collapse = " "), columns = c(index, columns), index = length(index), markdown = TRUE)
}

# kable() gives only text, so its numbers are put aside until that text is shown.
remembering <- function(kable) {
  force(kable)
  function(x, ...) {
    text <- kable(x, ...)
    # Where each argument stands among the dots, by its full name.
    places <- match.call(kable, as.call(c(quote(kable), x = NA, stats::setNames(seq_len(...length()), ...names()))))
    places <- as.list(places)[setdiff(names(places), c("", "x"))]
    argument <- function(i) ...elt(i)
    table <- tryCatch(
      suppressWarnings(kable_table(x, attr(text, "format"), lapply(places, argument))),
      error = function(e) NULL # an argument was passed on that is missing
    )
    state$kables <- c(list(list(text = text, table = table)), state$kables)
    text
  }
}

table_of <- function(x) {
  frames <- c("data.frame", "tbl_df", "grouped_df", "rowwise_df", "spec_tbl_df", "data.table")
  if (inherits(x, "knitr_kable")) {
    Find(function(kable) identical(kable$text, x), state$kables)$table
  } else if (class(x)[1] %in% frames && all(dim(x) > 0) && is_flat(x) && !has_knit_print(class(x)[1])) {
    if (!isTRUE(state$options[["collapse"]])) frame_table(x) # collapse asks for what the console shows
  }
}

has_knit_print <- function(class) exists(paste0("knit_print.", class), globalenv())

# Rich output ----

inlined_style <- function(path) {
  style <- xfun::file_string(path)
  found <- gregexpr("url\\([^)]+\\)", style)
  regmatches(style, found) <- lapply(regmatches(style, found), function(urls) {
    files <- file.path(dirname(path), gsub("^url\\(['\" ]*|([?#].*|['\" ]*)\\)$", "", urls))
    local <- utils::file_test("-f", files)
    replace(urls, local, sprintf("url(%s)", vapply(files[local], xfun::base64_uri, "")))
  })
  sprintf("<style>%s</style>", style)
}

asset <- function(dependency) {
  folder <- dependency$src$file
  if (!is.null(dependency$package)) folder <- system.file(folder, package = dependency$package)
  if (is.null(folder)) stop("the widget's library ", dependency$name, " is only on the web", call. = FALSE)
  scripts <- dependency$script
  scripts <- if ("src" %in% names(scripts)) scripts[["src"]] else lapply(scripts, function(s) if (is.list(s)) s$src else s)
  sources <- vapply(file.path(folder, unlist(scripts)), xfun::base64_uri, "", type = "text/javascript;charset=utf-8")
  styles <- vapply(file.path(folder, unlist(dependency$stylesheet)), inlined_style, "")
  html <- c(styles, sprintf("<script src=\"%s\"></script>", sources), dependency$head)
  list(name = paste0(dependency$name, "-", dependency$version), html = paste(html, collapse = "\n"))
}

show_markup <- function(x) {
  assets <- unname(lapply(Filter(function(m) inherits(m, "html_dependency"), attr(x, "knit_meta")), asset))
  text <- paste(x, collapse = "")
  lines <- strsplit(trimws(text), "\n", fixed = TRUE)[[1]]
  fences <- grep("^```", lines)
  if (identical(fences, c(1L, length(lines))) && grepl("{=html}", lines[1], fixed = TRUE)) {
    output("html", text = paste0(lines[-fences], "\n", collapse = ""), assets = assets)
  } else {
    one_block <- grepl("^\\s*<(table|div|style)\\b", text) && all(nzchar(lines)) # after a blank line, Markdown goes on
    output(if (one_block) "html" else "markdown", text = text, assets = assets)
  }
}

# Whether a method of knit_print might want the value. Packages register theirs only once knitr is loaded.
may_be_rich <- function(x) {
  is.object(x) && (isNamespaceLoaded("knitr") || !is_base_class(class(x)[1]) || has_knit_print(class(x)[1]))
}

is_base_class <- function(class) {
  method <- get0(paste0("print.", class), .BaseNamespaceEnv[[".__S3MethodsTable__."]], inherits = FALSE)
  !is.null(method) && environmentName(environment(method)) %in% c("base", "stats", "utils")
}

show_value <- function(x) {
  if (inherits(x, "data.table") && isNamespaceLoaded("data.table") && !data.table::shouldPrint(x)) {
    return()
  }
  table <- table_of(x)
  if (!is.null(table)) {
    return(output("table", table = table))
  }
  if (!may_be_rich(x) || !requireNamespace("knitr", quietly = TRUE)) {
    return(if (isS4(x)) methods::show(x) else print(x))
  }
  shown <- withVisible(knitr::knit_print(x, options = knitr::opts_current$get()))
  if (inherits(shown$value, "knit_image_paths")) {
    for (path in shown$value) show_image(path)
  } else if (inherits(shown$value, "knit_asis_url")) {
    output("markdown", text = sprintf("<%s>", shown$value$url))
  } else if (inherits(shown$value, "knit_asis") && shown$visible) {
    show_markup(shown$value)
  }
}

inline_text <- function(x) {
  if (may_be_rich(x) && requireNamespace("knitr", quietly = TRUE)) {
    x <- knitr::knit_print(x, inline = TRUE, options = knitr::opts_chunk$get())
  }
  number <- if (is.numeric(x) && length(x) == 1) as.double(x)
  scientific <- is.double(x) && !is.object(x) && any(abs(floor(log10(abs(x[x != 0])))) >= getOption("scipen") + 4, na.rm = TRUE)
  text <- if (length(x) == 0) {
    ""
  } else if (isNamespaceLoaded("knitr") || scientific || is.object(x)) {
    paste(knitr::knit_hooks$get("inline")(x), collapse = "")
  } else {
    paste(as.character(if (is.double(x)) round(x, getOption("digits")) else x), collapse = ", ")
  }
  tex <- is.numeric(x) && grepl("10\\^\\{|\\\\infty", text)
  list(text = text, number = number, markdown = inherits(x, c("AsIs", "knit_asis")), tex = tex)
}

# Values ----

unsupported <- function(what) {
  stop(what, " cannot be passed on; take numbers, texts, Booleans, dates, a matrix, a frame, or a list of them", call. = FALSE)
}

elements <- function(x) {
  if (inherits(x, "integer64")) x <- as.double(x)
  missing <- I(which(is.na(x) & !is.nan(unclass(x))) - 1)
  if (is.factor(x) || is.character(x)) {
    words <- texts(replace(as.character(x), is.na(x), ""))
    return(list(kind = if (is.factor(x)) "factor" else "texts", texts = words, levels = texts(levels(x)), missing = missing))
  }
  if (inherits(x, c("Date", "POSIXct"))) {
    seconds <- as.vector(unclass(x)) * if (inherits(x, "Date")) 86400 else 1
    shown <- as.numeric(as.POSIXct(format(x, "%Y-%m-%d %H:%M:%S"), tz = "UTC", format = "%Y-%m-%d %H:%M:%S"))
    offsets <- replace(shown - floor(seconds), is.na(shown) | inherits(x, "Date"), 0)
    return(list(kind = "dates", numbers = numbers(seconds), offsets = numbers(offsets), missing = missing))
  }
  kind <- switch(typeof(x), logical = "booleans", integer = "integers", double = "numbers")
  list(kind = kind %||% unsupported(paste("a value of type", typeof(x))), numbers = numbers(x), missing = missing)
}

value_of <- function(x) {
  if (inherits(x, "POSIXlt")) x <- as.POSIXct(x)
  if (is.null(x)) {
    list(kind = "null")
  } else if (is.data.frame(x)) {
    if (!is_flat(x)) unsupported("a frame with a list or a matrix in a column")
    columns <- unname(lapply(x, function(values) c(elements(values), list(shape = I(nrow(x))))))
    rows <- if (has_row_names(x)) texts(rownames(x))
    list(kind = "frame", shape = I(dim(x)), items = columns, names = rows, columnnames = texts(names(x)))
  } else if (is.list(x)) {
    named <- !is.null(names(x)) && all(nzchar(names(x))) && !anyDuplicated(names(x))
    list(kind = if (named) "dict" else "list", items = unname(lapply(unclass(x), value_of)), names = if (named) texts(names(x)))
  } else if (!is.atomic(x)) {
    unsupported(paste("a value of class", class(x)[1]))
  } else if (length(dim(x)) > 2) {
    unsupported(paste("an array of", length(dim(x)), "dimensions"))
  } else if (is.matrix(x)) {
    c(elements(c(t(x))), list(shape = I(dim(x)), names = texts(rownames(x)), columnnames = texts(colnames(x))))
  } else {
    c(elements(x), list(shape = if (length(x) != 1) I(length(x)), names = texts(names(x))))
  }
}

# Steps ----

described <- function(label, condition) {
  if (inherits(condition, "rlang_error")) {
    return(trimws(as.character(condition)))
  }
  call <- conditionCall(condition)
  ours <- is.null(call) || identical(call, quote(eval(expression, env))) || identical(call[[1]], quote(loadNamespace))
  paste0(label, if (!ours) paste(" in", deparse(call, nlines = 1)), ": ", conditionMessage(condition))
}

# The innermost line of this step that is being run.
running_line <- function(source, otherwise) {
  for (call in rev(sys.calls())) {
    place <- attr(call, "srcref")
    if (identical(attr(place, "srcfile"), source)) {
      return(place[1])
    }
  }
  otherwise
}

# Runs code, and shows its messages and warnings. It gives FALSE if the chapter must stop.
attempt <- function(code, source = NA, line = 1) {
  failure <- tryCatch(
    withCallingHandlers(
      {
        code
        NULL
      },
      message = function(m) {
        output("message", text = paste(c(conditionMessage(m), if (inherits(m, "rlang_message")) "\n"), collapse = ""))
        tryInvokeRestart("muffleMessage")
      },
      warning = function(w) {
        if (getOption("warn") %in% 0:1) output("warning", text = described("Warning", w))
        if (getOption("warn") < 2) tryInvokeRestart("muffleWarning")
      },
      error = function(e) line <<- running_line(source, line)
    ),
    error = identity
  )
  is.null(failure) || fail(described("Error", failure), line)
}

fail <- function(text, line) {
  allowed <- isTRUE(state$options[["error"]])
  if (allowed) output("error", text = text) else emit("fail", text = text, line = line)
  allowed
}

# The compiler would take longer over the driver than the driver takes to run, so only the chapter's code gets it.
evaluate <- function(expression, env) {
  compiler::enableJIT(state$jit)
  on.exit(state$jit <- compiler::enableJIT(0))
  withVisible(eval(expression, env))
}

run_cell <- function(expressions, source) {
  for (i in seq_along(expressions)) {
    place <- attr(expressions, "srcref")[[i]]
    emit("line", line = place[1], endline = place[3])
    run <- function() {
      result <- evaluate(expressions[[i]], globalenv())
      if (result$visible) show_value(result$value)
      note_figure()
    }
    if (!attempt(run(), source, place[1])) {
      return(FALSE)
    }
  }
  TRUE
}

# Other engines of knitr ----

run_shell <- function(shell, code, options) {
  given <- function(name) if (is.list(options[[name]])) options[[name]][[shell]] else options[[name]]
  arguments <- c(given("engine.opts"), "-c", shQuote(code))
  lines <- suppressWarnings(system2(given("engine.path") %||% shell, arguments, TRUE, TRUE, env = given("engine.env")))
  status <- attr(lines, "status")
  if (!is.null(status) && !isTRUE(options[["error"]])) {
    stop(paste(c(paste(shell, "ended with status", status), lines), collapse = "\n"), call. = FALSE)
  }
  writeLines(lines)
}

write_code <- function(code, file = "", lang = NULL, ...) if (nzchar(file)) cat(code, file = file, ...)

run_engine <- function(engine, code, options) {
  echoed <- isTRUE(options[["echo"]] %||% TRUE)
  switch(engine,
    asis = if (echoed) output("markdown", text = code),
    block = ,
    block2 = if (echoed) output("markdown", text = sprintf("::: {.%s}\n%s\n:::", options[["type"]] %||% "block", code)),
    cat = do.call(write_code, c(code, as.list(options[["engine.opts"]]))),
    css = output("html", text = sprintf("<style>\n%s</style>", code)),
    js = output("html", text = sprintf("<script>\n%s</script>", code)),
    run_shell(engine, code, options)
  )
}

# Whether a cell shows as code, rather than as prose or not at all.
lists_code <- function(options) {
  switch(options[["engine"]] %||% "R",
    asis = ,
    block = ,
    block2 = FALSE,
    cat = !is.null(options[["lang"]] %||% as.list(options[["engine.opts"]])[["lang"]]),
    TRUE
  )
}

# Running a step ----

run_code <- function(step) {
  engine <- step$options[["engine"]]
  if (!is.null(engine)) {
    emit("line", line = 1, endline = length(lines_of(step$code)))
    return(attempt(run_engine(engine, step$code, state$options)))
  }
  source <- srcfilecopy("<text>", step$code)
  code <- tryCatch(parse(text = step$code, srcfile = source, keep.source = TRUE, encoding = "UTF-8"), error = conditionMessage)
  if (is.character(code)) {
    line <- as.integer(regmatches(code, regexec("(?:<text>:|<input>:|line )([0-9]+)", code))[[1]][2])
    return(fail(paste("Syntax error:", sub("^<text>:[0-9:]+ ([^\n]*).*", "\\1", code)), if (is.na(line)) 1 else line))
  }
  run_inline <- function() {
    result <- evaluate(code, globalenv())
    emit("inline", inline = inline_text(if (result$visible) result$value))
  }
  switch(step$kind,
    cell = run_cell(code, source),
    inline = attempt(run_inline()),
    fetch = keeping_seed(attempt(emit("value", value = value_of(evaluate(code, new.env(parent = globalenv()))$value))))
  ) && attempt(finish_figures())
}

# The options that are R expressions, and those that knitr's option hooks change.
computed_options <- function(step, options) {
  computed <- lapply(Filter(function(x) is.list(x) && identical(names(x), "expr"), step$options), function(x) {
    evaluate(str2expression(x$expr), globalenv())$value %||% NA
  })
  options <- merged(options, computed)
  hooks <- if (!is.null(state$baseline)) knitr::opts_hooks$get()
  before <- merged(state$baseline %||% list(), options)
  before$code <- options[["code"]] %||% lines_of(step$code)
  after <- before
  for (name in names(hooks)) {
    if (!is.null(after[[name]])) after <- as.list(hooks[[name]](after))
  }
  computed <- merged(computed, changes(after, before))
  eval <- merged(options, computed)[["eval"]]
  if (!is.null(computed[["code"]])) computed$code <- paste0(computed$code, "\n", collapse = "")
  if (is.numeric(eval)) {
    code <- computed[["code"]] %||% step$code
    lines <- lines_of(code)
    idle <- setdiff(which(nzchar(lines)), chosen_lines(code, eval, TRUE))
    lines[idle] <- paste("##", lines[idle])
    return(merged(computed, list(eval = TRUE, code = paste0(lines, "\n", collapse = ""))))
  }
  if (!isTRUE(eval) && !isFALSE(eval)) stop("eval must be TRUE, FALSE or numbers", call. = FALSE)
  computed
}

lines_of <- function(code) strsplit(code, "\n", fixed = TRUE)[[1]]

# As in knitr, numbers choose among the expressions and the lines between them, or among the lines of a cell that does not run.
chosen_lines <- function(code, numbers, runs) {
  starts <- rep(TRUE, length(lines_of(code)))
  places <- if (runs) tryCatch(attr(parse(text = code, keep.source = TRUE), "srcref"), error = function(e) NULL)
  for (place in places) starts[seq_len(place[3])[-seq_len(place[1])]] <- FALSE
  which(cumsum(starts) %in% seq_len(sum(starts))[numbers])
}

# Authors hide lines with a hook on the source, too. Only those that come through it unchanged are shown.
partial_echo <- function(code, options) {
  if (!lists_code(options)) {
    return(list(echo = FALSE))
  }
  chosen <- if (is.numeric(options[["echo"]])) chosen_lines(code, options[["echo"]], isTRUE(options[["eval"]]))
  hook <- if (!is.null(state$baseline)) knitr::knit_hooks$get("source")
  echoed <- !is.null(chosen) || (options[["echo"]] %||% TRUE)[1] %in% c(TRUE, "fenced")
  if (echoed && !identical(hook, state$source_hook)) {
    lines <- lines_of(code)
    passed <- tryCatch(hook(lines, merged(state$baseline, options)), error = function(e) "")
    passed <- unlist(strsplit(as.character(passed), "\n", fixed = TRUE))
    chosen <- intersect(chosen %||% seq_along(lines), which(lines %in% passed))
  }
  if (!is.null(chosen)) list(echo = FALSE, echo.lines = I(chosen))
}

run_step <- function(step) {
  defaults <- chunk_defaults()
  options <- merged(job$defaults, Filter(Negate(is.null), defaults))
  if (step$kind != "cell") options[c("eval", "error")] <- list(TRUE, FALSE)
  options <- merged(options, step$options)
  computed <- if (step$kind == "cell") tryCatch(computed_options(step, options), error = identity)
  if (inherits(computed, "error")) {
    emit("step")
    emit("fail", text = paste("an option of this cell cannot be computed:", conditionMessage(computed)), line = 1)
    return(FALSE)
  }
  options <- state$options <- merged(options, computed)
  step$code <- computed[["code"]] %||% step$code
  if (step$kind == "cell") computed <- merged(computed, partial_echo(step$code, options))
  share_options()
  setwd(job$dir)
  if (!is.null(state$baseline)) setwd(knitr::opts_knit$get("root.dir") %||% ".")
  size <- as.numeric(options[["fig.dim"]] %||% c(options[["fig.width"]], options[["fig.height"]]))
  state$size <- c(size[1], if (is.null(options[["fig.asp"]])) size[2] else size[1] * as.numeric(options[["fig.asp"]]))
  emit("step", defaults = plain_options(defaults), computed = plain_options(computed), skipped = isFALSE(options[["eval"]]))

  if (step$kind == "enter") {
    state$scopes <- c(list(bindings()), state$scopes)
  } else if (step$kind == "leave") {
    restore(state$scopes[[1]])
    state$scopes <- state$scopes[-1]
  } else if (!isFALSE(options[["eval"]])) {
    outer <- if (step$kind == "cell") base::options(as.list(options[["R.options"]]))
    on.exit(base::options(as.list(outer)))
    return(run_code(step))
  }
  TRUE
}

run_chapter <- function() {
  state$jit <- compiler::enableJIT(0)
  state$devices <- state$pages <- list()
  job$defaults[vapply(job$defaults, is.null, NA)] <<- NA
  setwd(job$dir)
  options(device = cell_device, knitr.in.progress = TRUE, htmltools.preserve.raw = TRUE)
  options(keep.source = FALSE, useFancyQuotes = FALSE)
  for (hook in c("before.plot.new", "before.grid.newpage")) setHook(hook, begin_page)
  when_loaded("knitr", prepare_knitr)
  when_loaded("htmlwidgets", function() htmlwidgets::setWidgetIdSeed(job$seed))
  assign("params", job$params, globalenv())
  for (step in job$steps) {
    if (!run_step(step)) break
  }
  report_runtime()
}

if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_ALL", "C.UTF-8")) # the locale that was asked for is not installed
state$locale <- Sys.getlocale("LC_COLLATE")
state$zone <- if (nzchar(Sys.getenv("TZ"))) Sys.getenv("TZ") else Sys.timezone()
rebind("readline", function(prompt = "") stop("the code asks for input: ", prompt, call. = FALSE), baseenv())
set.seed(job$seed)
invisible(if (is.null(job$script)) run_chapter() else reg.finalizer(globalenv(), function(...) report_runtime(), onexit = TRUE))
