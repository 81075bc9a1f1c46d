"""Runs a chapter's steps, or a script. stream.go and recorder.go are the other side.

It imports no package. NumPy, matplotlib, pandas and IPython are prepared when the code imports them.
"""

from __future__ import annotations

import ast
import binascii
import builtins
import contextlib
import datetime as dt
import importlib.machinery
import io
import itertools
import json
import linecache
import locale
import math
import numbers
import os
import random
import re
import sys
import time
import types
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

Record = dict[str, Any]

DENSE_BYTES = 2**20
EXCHANGE = os.environ.pop("REPORT_EXCHANGE")
with open(os.path.join(EXCHANGE, "job"), encoding="utf-8") as job_file:
    JOB: Record = eval(job_file.read())
PIPE = os.dup(1)  # the code may close or redirect its own
COUNTER = itertools.count()
MAIN = types.ModuleType("__main__")

# Events


def put(data: bytes) -> str:
    name = f"{os.getpid()}-{next(COUNTER)}"
    with open(os.path.join(EXCHANGE, name), "wb") as file:
        file.write(data)
    return name


def emit(event: str, **fields: Any) -> None:
    name = put(json.dumps({"event": event, **fields}).encode())
    with contextlib.suppress(AttributeError, OSError, ValueError):
        sys.stdout.flush()
    os.write(PIPE, f"{JOB['token']}{name}\n".encode())


def output(kind: str, **fields: Any) -> None:
    emit("output", output={"kind": kind, **fields})


def show_image(form: str, data: bytes, **size: float) -> None:
    emit("output", output={"kind": "image", "image": {"format": form, **size}}, file=put(data))


class Messages(io.TextIOWrapper):
    """Stands for sys.stderr."""

    def write(self, text: str) -> int:
        if text:
            output("message", text=text)
        return len(text)


def show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    if not MISSING_GLYPH.match(str(message)):  # show_figure finds another font
        output("warning", text=f"{category.__name__}: {message}")


def refuse_input(prompt: object = "", *_: Any) -> NoReturn:
    raise EOFError(f"the code asks for input: {prompt}")


# Packages


class Preparer:
    """Finds no module itself, but has some prepared as soon as they are imported."""

    def __init__(self, actions: dict[str, Callable[[Any], object]]) -> None:
        self.actions = actions

    def find_spec(self, name: str, path: Any, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path, target) if name in self.actions else None
        if spec is None or spec.loader is None:
            return None
        load = spec.loader.exec_module

        def load_and_prepare(module: types.ModuleType) -> None:
            load(module)
            self.actions[name](module)

        spec.loader.exec_module = load_and_prepare
        found: importlib.machinery.ModuleSpec = spec
        return found


def prepare(actions: dict[str, Callable[[Any], object]]) -> None:
    sys.meta_path.insert(0, Preparer(actions))
    for name in actions.keys() & sys.modules.keys():
        actions[name](sys.modules[name])


def instance(value: object, module: str, *names: str) -> bool:
    """Is isinstance, for a module that may not be imported."""
    return any(isinstance(value, getattr(sys.modules.get(module), name, ())) for name in names)


def packages() -> list[Record]:
    loaded = {name.partition(".")[0] for name in list(sys.modules)}
    found = []
    for library in filter(os.path.isdir, libraries()):
        entries = os.listdir(library)
        versions = dict(re.findall(r"^([^-\n]+)-([^-\n]+)\S*\.(?:dist|egg)-info$", "\n".join(entries).lower(), re.MULTILINE))
        for entry in entries:
            name = entry.partition(".")[0]
            path = os.path.join(library, entry)
            known = vars(sys.modules[name]) if name in loaded and sys.modules.get(name) else {}
            if path == known.get("__file__") or path in known.get("__path__", ()):
                version = versions.get(name.lower(), known.get("__version__", ""))
                found.append({"name": name, "version": str(version), "paths": [path]})
    return found


def libraries() -> list[str]:
    """Gives the folders of installed packages. The project's own modules are inputs like any other file."""
    standard = os.path.dirname(os.__file__)
    own = (standard, os.path.join(standard, "lib-dynload"))
    outside = [path for path in sys.path if os.path.isabs(path) and path not in own]
    return [path for path in outside if path.endswith("-packages") or not os.path.realpath(path).startswith(JOB["root"])]


def report_runtime(place: Record) -> None:
    files = [os.path.realpath(sys.executable), os.path.join(sys.prefix, "pyvenv.cfg")]
    runtime = {"version": sys.version.split()[0], "packages": packages(), "libraries": libraries(), "files": files}
    emit("done", runtime={**runtime, **place})


# Generators


def save_generators() -> Callable[[], None]:
    """Returns what puts back the global generators, and those that the chapter has named."""
    own = list(vars(MAIN).values())
    numpy = sys.modules.get("numpy.random")
    standard: list[Any] = [random, *(g for g in own if type(g) is random.Random)]
    plain = [(g, g.getstate()) for g in standard]
    legacy = [(g, g.get_state()) for g in [numpy, *(g for g in own if instance(g, "numpy.random", "RandomState"))] if g]
    modern = [(g.bit_generator, g.bit_generator.state) for g in own if instance(g, "numpy.random", "Generator")]

    def restore() -> None:
        for generator, state in plain:
            generator.setstate(state)
        for generator, state in legacy:
            generator.set_state(state)
        for generator, state in modern:
            generator.state = state
        if numpy is None and "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(JOB["seed"])

    return restore


# Figures

MISSING_GLYPH = re.compile(r"Glyph (\d+) .*missing from")
OPTIONS: Record = dict(JOB.get("defaults", {}))


def figure_size(options: Record) -> tuple[float, float]:
    width = float(options["fig.width"])
    return width, width * float(options["fig.asp"]) if options.get("fig.asp") else float(options["fig.height"])


def prepare_matplotlib(matplotlib: Any) -> None:
    matplotlib.rcParams.update({"figure.figsize": figure_size(OPTIONS), "figure.dpi": OPTIONS["dpi"]})
    # The first depends on how busy the machine is, and the second comes of add_font.
    logger = sys.modules["logging"].getLogger("matplotlib.font_manager")
    logger.addFilter(lambda record: not re.search("building the font cache|find font weight", record.getMessage()))


def drawn(figure: Any, form: str, fonts: str = "path") -> tuple[bytes, set[int]]:
    """Gives the image, and the characters that its fonts lack."""
    data = io.BytesIO()
    settings = {"svg.hashsalt": "report", "svg.fonttype": fonts}
    metadata = {"Date": None, "Creator": None} if form == "svg" else {"Software": None}
    with sys.modules["matplotlib"].rc_context(settings), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", MISSING_GLYPH.pattern)
        figure.savefig(data, format=form, dpi=2 * float(OPTIONS["dpi"]), bbox_inches="tight", metadata=metadata)
    lacking = (MISSING_GLYPH.match(str(warning.message)) for warning in caught)
    return data.getvalue(), {int(match[1]) for match in lacking if match}


def add_font(figure: Any, characters: set[int]) -> None:
    fonts = sys.modules["matplotlib.font_manager"]
    for font in sorted(fonts.fontManager.ttflist, key=lambda font: ("Sans" not in font.name, "JP" not in font.name, font.name)):
        if "Last Resort" not in font.name and all(map(fonts.get_font(font.fname).get_char_index, characters)):
            for text in figure.findobj(sys.modules["matplotlib.text"].Text):
                text.set_fontfamily([*text.get_fontfamily(), font.name])
            return


def show_figure(figure: Any) -> None:
    if not figure.axes and len(figure.get_children()) <= 1:  # nothing but its background
        return
    form = "png" if OPTIONS["dev"] in ("png", "jpeg", "retina") else "svg"
    data, lacking = drawn(figure, form)
    if lacking:
        add_font(figure, lacking)
        data, lacking = drawn(figure, form)
    if lacking:
        form, (data, _) = "svg", drawn(figure, "svg", fonts="none")  # the reader's browser may have a font
    elif form == "svg" and len(data) > DENSE_BYTES:
        form, (data, _) = "png", drawn(figure, "png")
    if form == "svg":
        width, height = (float(points) / 72 for points in re.findall(rb'(?:width|height)="([\d.]+)pt"', data[:1000]))
    else:
        width, height = (int.from_bytes(data[at : at + 4], "big") / 2 / float(OPTIONS["dpi"]) for at in (16, 20))
    show_image(form, data, width=width, height=height)
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close(figure)


def open_figures() -> list[Any]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []


def show_figures(*_: Any, **__: Any) -> None:
    for figure in open_figures():
        show_figure(figure)
        sys.modules["matplotlib.pyplot"].close(figure)


# Values


def unsupported(what: str) -> NoReturn:
    raise TypeError(
        f"{what} cannot be passed on; take numbers, texts, Booleans, dates, a matrix, a frame, or a list or dict of them"
    )


def number(x: Any) -> float | str:
    value = math.nan if is_missing(x) else float(x)
    return value if math.isfinite(value) else str(value)


def is_missing(x: object) -> bool:
    not_a_time = instance(x, "numpy", "datetime64") and str(x) == "NaT"
    return x is None or not_a_time or type(x).__name__ in ("NAType", "NaTType", "MaskedConstant")


def kind_of(x: object) -> str | None:
    if isinstance(x, bool) or instance(x, "numpy", "bool_"):
        return "booleans"
    if isinstance(x, dt.date) or instance(x, "numpy", "datetime64"):
        return "dates"
    if isinstance(x, numbers.Integral) and not instance(x, "numpy", "timedelta64"):
        return "integers"
    if isinstance(x, numbers.Real) and not isinstance(x, numbers.Integral) or instance(x, "decimal", "Decimal"):
        return "numbers"
    return "texts" if isinstance(x, str) else None


def seconds(x: Any) -> float:
    if not isinstance(x, dt.date):
        x = x.astype("datetime64[us]").item()
    moment = x if isinstance(x, dt.datetime) else dt.datetime.combine(x, dt.time())
    return (moment if moment.tzinfo else moment.replace(tzinfo=dt.timezone.utc)).timestamp()


def offset(x: object) -> float:
    ahead = x.utcoffset() if isinstance(x, dt.datetime) and not is_missing(x) else None
    return ahead.total_seconds() if ahead else 0


def elements(items: Sequence[Any]) -> Record:
    absent = [is_missing(x) for x in items]
    samples = {type(x): x for x, missing in zip(items, absent) if not missing}
    kinds = {kind_of(x) for x in samples.values()}
    if "texts" in kinds:  # pandas marks a missing text with NaN
        absent = [missing or isinstance(x, float) and math.isnan(x) for x, missing in zip(items, absent)]
        kinds = {kind_of(x) for x, missing in zip(items, absent) if not missing}
    kind = "numbers" if kinds in (set(), {"integers", "numbers"}) else kinds.pop() if len(kinds) == 1 else None
    if kind is None:
        unsupported("a value of type " + " and ".join(sorted(t.__name__ for t in samples)))
    value: Record = {"kind": kind, "missing": [i for i, missing in enumerate(absent) if missing]}
    if kind == "texts":
        return {**value, "texts": ["" if missing else x for x, missing in zip(items, absent)]}
    if kind == "dates":
        value["offsets"] = [offset(x) for x in items]
    if kind == "integers" and any(not missing and int(float(x)) != int(x) for x, missing in zip(items, absent)):
        unsupported("an integer with more digits than a float holds")
    return {**value, "numbers": ["nan" if m else seconds(x) if kind == "dates" else number(x) for x, m in zip(items, absent)]}


def label(key: object) -> str:
    if isinstance(key, tuple):
        return " ".join(filter(None, map(label, key)))
    return "" if key is None else str(key).removesuffix(" 00:00:00")


def index_names(index: Any) -> list[str] | None:
    return None if index.name is None and list(index) == list(range(len(index))) else [label(key) for key in index]


def series_value(series: Any) -> Record:
    items, levels = series.to_list(), None
    if str(series.dtype) == "category":
        items, levels = [None if code < 0 else str(x) for x, code in zip(items, series.cat.codes)], series.cat.categories
    elif instance(series.dtype, "polars", "Enum"):
        levels = series.dtype.categories
    value = {**elements(items), "shape": [len(items)]}
    if levels is not None:
        value.update(kind="factor", numbers=[], texts=[x or "" for x in items], levels=[str(x) for x in levels])
    return value


def frame_columns(frame: Any) -> list[Any]:
    return [series for _, series in frame.items()] if hasattr(frame, "index") else list(frame.get_columns())


def value_of(x: Any) -> Record:
    if x is None:
        return {"kind": "null"}
    if instance(x, "pandas", "DataFrame") or instance(x, "polars", "DataFrame"):
        rows = index_names(x.index) if instance(x, "pandas", "DataFrame") else None
        items = [series_value(series) for series in frame_columns(x)]
        return {"kind": "frame", "shape": x.shape, "items": items, "names": rows, "columnnames": [label(c) for c in x.columns]}
    if instance(x, "pandas", "Index", "Categorical"):
        return series_value(sys.modules["pandas"].Series(x))
    if instance(x, "pandas", "Series") or instance(x, "polars", "Series"):
        return {**series_value(x), "names": index_names(x.index) if instance(x, "pandas", "Series") else None}
    if instance(x, "numpy", "ndarray"):
        if x.ndim > 2:
            unsupported(f"an array of {x.ndim} dimensions")
        return {**elements(list(x.flat)), "shape": x.shape}
    if isinstance(x, Mapping) or hasattr(x, "_asdict"):
        entries = x if isinstance(x, Mapping) else x._asdict()
        return {"kind": "dict", "names": [label(key) for key in entries], "items": [value_of(entries[key]) for key in entries]}
    if isinstance(x, (list, tuple, range)):
        return {"kind": "list", "items": [value_of(item) for item in x]}
    return elements([x])


# Tables


def column(name: object, items: list[Any], shown: list[str]) -> Record:
    numeric = {kind_of(x) for x in items if not is_missing(x)} <= {"integers", "numbers"}
    return {"name": label(name), "texts": shown, "numbers": [number(x) for x in items] if numeric else []}


def shown_by_pandas(series: Any) -> list[str]:
    lines = series.to_frame().to_string(index=False, header=False).split("\n")
    return [line.strip() for line in lines] if len(lines) == len(series) else [str(x) for x in series]


def shown_by_polars(series: Any) -> list[str]:
    return ["null" if x is None else repr(round(x, 6) or x) if isinstance(x, float) else str(x) for x in series.to_list()]


def frame_table(frame: Any) -> Record:
    index, rows, shown = [], 10, shown_by_polars
    if instance(frame, "pandas", "DataFrame"):
        option, shown = sys.modules["pandas"].get_option, shown_by_pandas
        most = option("display.max_rows") or len(frame)
        rows = len(frame) if len(frame) <= most else min(most, option("display.min_rows") or most)
        levels = [frame.index[:rows].get_level_values(i) for i in range(frame.index.nlevels)]
        index = [{"name": label(level.name), "texts": [label(key) for key in level]} for level in levels]
    else:
        rows = int(os.environ.get("POLARS_FMT_MAX_ROWS", rows))
    top = frame.head(rows) if rows >= 0 else frame
    columns = [column(series.name, series.to_list(), shown(series)) for series in frame_columns(top)]
    return {"columns": index + columns, "index": len(index), "omitted": len(frame) - len(top)}


# Rich output

FORMS = {
    "html": "text/html",
    "markdown": "text/markdown",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpeg": "image/jpeg",
    "latex": "text/latex",
}


def rich_form(value: Any, forms: Sequence[str] = tuple(FORMS), bundle: Any = None) -> tuple[str, Any] | None:
    """Gives the first of the forms that the value offers, as Jupyter would ask for them."""

    def ask(method: str, **arguments: None) -> Any:
        answer = getattr(value, method)(**arguments) if hasattr(type(value), method) else None
        return answer[0] if isinstance(answer, tuple) else answer

    bundle = bundle or ask("_repr_mimebundle_", include=None, exclude=None) or {}
    for form in forms:
        data = bundle.get(FORMS[form]) or ask(f"_repr_{form}_")
        if data is not None:
            return form, data
    return None


def plain_text(value: object) -> str:
    text = repr(value)
    if type(value) is type:
        text = f"{value.__module__}.{value.__qualname__}".removeprefix("builtins.")
    elif len(text) > 79 and type(value) in (list, tuple, dict, set):
        import pprint

        text = pprint.pformat(value, width=79, sort_dicts=False)
    return text if isinstance(value, str) else re.sub(r" at 0x[0-9a-fA-F]+>", ">", text)  # an address differs on each run


def show_rich(form: str, data: Any) -> None:
    if form == "svg":
        show_image(form, data.encode() if isinstance(data, str) else data)
    elif form in ("png", "jpeg"):
        show_image(form, binascii.a2b_base64(data) if isinstance(data, str) else data)
    else:
        output("html" if form == "html" else "markdown", text=data)


def display(*values: Any, raw: bool = False, **_: Any) -> None:
    for value in values:
        if instance(value, "matplotlib.figure", "Figure"):
            show_figure(value)
        elif (instance(value, "pandas", "DataFrame") or instance(value, "polars", "DataFrame")) and all(value.shape):
            output("table", table=frame_table(value))
        elif instance(value, "plotly.basedatatypes", "BaseFigure"):
            show_plotly(value)
        else:
            if instance(value, "pandas.io.formats.style", "Styler"):
                value.set_uuid(f"{JOB['seed']}_{next(COUNTER)}")
            rich = rich_form(value, bundle=value if raw else None)
            if rich:
                show_rich(*rich)
            else:
                output("printed", text=(value.get("text/plain", "") if raw else plain_text(value)) + "\n")


def show_plotly(figure: Any, *_: Any, **__: Any) -> None:
    library = importlib.import_module("plotly.offline").get_plotlyjs()
    html = figure.to_html(include_plotlyjs=False, full_html=False, div_id=f"plotly-{JOB['seed']}-{next(COUNTER)}")
    output("html", text=html, assets=[{"name": "plotly", "html": f"<script>{library}</script>"}])


def show_last(value: Any) -> None:
    """Shows a cell's last value, unless it is only what a call of matplotlib leaves over."""
    first = value[0] if isinstance(value, (list, tuple)) and value else value
    leftover = instance(first, "matplotlib.artist", "Artist") and not instance(value, "matplotlib.figure", "Figure")
    if value is not None and not (leftover and open_figures()):
        display(value)


def inline_text(value: Any) -> Record:
    if kind_of(value) in ("integers", "numbers"):
        return {"text": str(value), "number": number(value)}
    rich = rich_form(value, ("markdown", "latex", "html"))
    if rich:
        return {"text": rich[1], "markdown": True}
    return {"text": str(value) if kind_of(value) else plain_text(value)}


# Steps


class Params(dict[str, Any]):
    def __getattribute__(self, name: str) -> Any:
        return self[name] if name in self else super().__getattribute__(name)


def time_it(code: str) -> None:
    """Stands for IPython's %timeit."""
    import timeit

    loops, total = timeit.Timer(code, globals=vars(MAIN)).autorange()
    size, unit = next((s, u) for s, u in [(1, "s"), (1e-3, "ms"), (1e-6, "μs"), (1e-9, "ns")] if total / loops >= s or u == "ns")
    print(f"{total / loops / size:.3g} {unit} per loop (mean of {loops:,})")


def without_magic(line: str) -> str | None:
    """Rewrites one of IPython's commands as Python."""
    indent, command = line[: len(line) - len(line.lstrip())], line.strip()
    if re.match(r"%(matplotlib|config|load_ext|reload_ext|autoreload|xmode|%time$)", command):
        return indent + "pass"
    if command.startswith("%time "):
        return indent + command.removeprefix("%time ").strip()
    if command.startswith("%timeit "):
        timed = re.sub(r"^%timeit\s+(-[nr]\s*\d+\s+)*", "", command)
        return f"{indent}__import__('report_driver').time_it({timed!r})"
    if command.startswith("!"):
        return f"{indent}__import__('os').system({command[1:]!r});"
    return None


def parse(code: str, name: str) -> ast.Module:
    lines = code.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if lines[at].startswith("%%timeit"):
                lines[at:] = [f"__import__('report_driver').time_it({chr(10).join(lines[at + 1 :])!r})"]
                continue
            rewritten = without_magic(lines[at])
            if rewritten is None:
                if lines[at].lstrip().startswith("%"):
                    error.msg = f"{lines[at].split()[0]} is a command of IPython, which does not run here"
                raise
            lines[at] = rewritten


def run_cell(code: str, name: str) -> None:
    statements = parse(code, name).body
    for statement in statements:
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        emit("line", line=first, endline=statement.end_lineno)
        if statement is statements[-1] and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), name, "eval", dont_inherit=True), vars(MAIN))
            line = code.split("\n")[(statement.end_lineno or 1) - 1]
            if not line.encode()[statement.end_col_offset :].lstrip().startswith(b";") and not line.lstrip().startswith("!"):
                show_last(value)
        else:
            # `from __future__ import annotations` binds that name, and holds for the rest of the chapter.
            flags = getattr(vars(MAIN).get("annotations"), "__dict__", {}).get("compiler_flag", 0)
            exec(compile(ast.Module([statement], []), name, "exec", flags, dont_inherit=True), vars(MAIN))


def fail(error: BaseException, name: str) -> bool:
    """Reports an error at the innermost line of this step, and says whether the chapter goes on."""
    line, text, trace = 1, str(error), error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == name:
            line = trace.tb_lineno
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and error.filename == name:
        line, text = error.lineno or 1, error.msg
    if isinstance(error, SystemExit):
        text = f"the code exits ({error.code}), which a cell must not do"
    text = f"{type(error).__name__}: {text}".removesuffix(": ")
    if OPTIONS["error"] is True:
        output("error", text=text)
        return True
    emit("fail", text=text, line=line)
    return False


@contextlib.contextmanager
def cell_figure_size(own: Record) -> Iterator[None]:
    """Gives the cell's figures the size that it names. Other cells keep what the code has put in rcParams."""
    sized = bool(own.keys() & {"fig.width", "fig.height", "fig.asp"})
    before = figure_size(JOB["defaults"])
    if sized and "matplotlib" in sys.modules:
        settings = sys.modules["matplotlib"].rcParams
        before, settings["figure.figsize"] = settings["figure.figsize"], figure_size(OPTIONS)
    yield
    if sized and "matplotlib" in sys.modules:
        sys.modules["matplotlib"].rcParams["figure.figsize"] = before


def run_code(step: Record, name: str) -> None:
    code = step["code"]
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    if step["kind"] == "cell":
        run_cell(code, name)
        return
    expression = compile(code.strip(), name, "eval", dont_inherit=True)
    if step["kind"] == "inline":
        emit("inline", inline=inline_text(eval(expression, vars(MAIN))))
        return
    restore = save_generators()
    try:
        emit("value", value=value_of(eval(expression, dict(vars(MAIN)))))
    finally:
        restore()


def attempt(action: Callable[[], None], name: str) -> bool:
    try:
        action()
    except BaseException as error:
        return fail(error, name)
    return True


def run_step(step: Record, name: str, scopes: list[tuple[Record, Callable[[], None]]]) -> bool:
    OPTIONS.clear()
    OPTIONS.update({**JOB["defaults"], **({} if step["kind"] == "cell" else {"eval": True, "error": False}), **step["options"]})
    emit("step", skipped=OPTIONS["eval"] is False)
    going = True
    if step["kind"] == "enter":
        scopes.append((dict(vars(MAIN)), save_generators()))
    elif step["kind"] == "leave":
        bindings, restore_generators = scopes.pop()
        vars(MAIN).clear()
        vars(MAIN).update(bindings)
        restore_generators()
    elif OPTIONS["eval"] is not False:
        with cell_figure_size(step["options"]):
            going = attempt(lambda: run_code(step, name), name) and attempt(show_figures, name)
    if step["parameters"]:
        vars(MAIN).update(JOB["params"])
    return going


def run_chapter() -> None:
    os.chdir(JOB["dir"])
    sys.path[0], sys.argv = JOB["dir"], [""]
    sys.modules["report_driver"], sys.modules["__main__"] = sys.modules["__main__"], MAIN
    sys.stderr = Messages(open(2, "wb", buffering=0, closefd=False), encoding="utf-8")  # noqa: SIM115
    warnings.showwarning = show_warning
    vars(builtins).update(display=display)
    vars(MAIN).update(params=Params(JOB["params"]))
    prepare(
        {
            "matplotlib": prepare_matplotlib,
            "matplotlib.pyplot": lambda module: setattr(module, "show", show_figures),
            "matplotlib.figure": lambda module: setattr(module.Figure, "show", lambda figure, *_: show_figure(figure)),
            "plotly.basedatatypes": lambda module: setattr(module.BaseFigure, "show", show_plotly),
            "pandas": lambda module: module.set_option("display.max_columns", 20),
            "IPython.display": lambda module: setattr(module, "display", display),
            "IPython.core.display_functions": lambda module: setattr(module, "display", display),
        }
    )
    scopes: list[tuple[Record, Callable[[], None]]] = []
    for i, step in enumerate(JOB["steps"]):
        if not run_step(step, f"<cell {i + 1}>", scopes):
            break


def run_script(path: str) -> None:
    import runpy

    sys.path[0], sys.argv = os.path.dirname(path), [path]
    runpy.run_path(path, run_name="__main__")


def main() -> None:
    if locale.setlocale(locale.LC_CTYPE) == "C":  # the locale that was asked for is not installed
        with contextlib.suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    place = {"locale": locale.setlocale(locale.LC_CTYPE), "timezone": os.environ.get("TZ", time.tzname[0])}
    process = os.getpid()
    random.seed(JOB["seed"])
    vars(builtins).update(input=refuse_input)
    prepare({"numpy.random": lambda module: module.seed(JOB["seed"])})
    try:
        if "script" in JOB:
            run_script(JOB["script"])
        else:
            run_chapter()
    finally:
        if os.getpid() == process:
            report_runtime(place)


main()
