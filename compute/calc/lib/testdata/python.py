"""Fills in the answers of python.txt from Python, NumPy and pandas: python3 python.py python.txt

A line that ends in an error (=!) is left as it is: there a cell stops rather than give another answer.
"""

import ast
import builtins
import json
import sys

import numpy as np
import pandas as pd

NAMES = dict(
    vector=lambda x: np.array(x, float),
    matrix=lambda x: np.array(x, float),
    frame=lambda **columns: pd.DataFrame(columns),
    reshape=lambda x, rows, columns: np.asarray(x, float).reshape(rows, columns),
    is_in=np.isin,
    sum=lambda x, axis=None: np.sum(x, axis) if isinstance(x, np.ndarray) else builtins.sum(x),
    argsort=lambda x: np.argsort(x, kind="stable"),
    **{name: getattr(np, name) for name in "nan inf zeros ones eye mean argmin argmax".split()},
)


def answer(code):
    *statements, last = ast.parse(code.replace("⏎", "\n")).body
    names = dict(NAMES)
    exec(compile(ast.Module(statements, []), "", "exec"), names)
    value = eval(compile(ast.Expression(last.value), "", "eval"), names)
    return json.dumps(value, default=lambda x: x.tolist(), ensure_ascii=False, separators=(",", ":"))


if __name__ == "__main__":
    lines = open(sys.argv[1], encoding="utf-8").read().split("\n")
    for i, line in enumerate(lines):
        if line and not line.startswith("#") and " =! " not in line:
            code = line.split(" => ")[0]
            lines[i] = code + " => " + answer(code)
    open(sys.argv[1], "w", encoding="utf-8").write("\n".join(lines))
