"""Says where this Python and its packages are. It runs outside the sandbox, in an empty folder. See installation.go."""

import os
import site
import sys
import types


def say(key: str, *values: str) -> None:
    for value in values:
        print(f"\nreport {key} {value}")


# Python was started with -S. An editable install may put the project on the path, and its sitecustomize must not run here.
del sys.path[0]
for name in ("sitecustomize", "usercustomize"):
    sys.modules[name] = types.ModuleType(name)
site.main()

say("program", sys.executable)
say("prefix", sys.prefix, sys.base_prefix)
say("library", *sys.path, site.getusersitepackages())
say("env", f"PYTHONUSERBASE={site.getuserbase()}")

# A project's own environment is often made from one of these.
pyenv = os.environ.get("PYENV_ROOT", os.path.expanduser("~/.pyenv"))
data = os.environ.get("XDG_DATA_HOME", os.path.expanduser("~/.local/share"))
say("mount", os.path.join(pyenv, "versions"), os.environ.get("UV_PYTHON_INSTALL_DIR", os.path.join(data, "uv", "python")))
say("file", os.path.join(sys.prefix, "pyvenv.cfg"), os.path.join(pyenv, "version"))
