"""Makes Python import a project from testdelta's work tree, and not from the user's checkout.

It leaves notes in its own folder: "ran", "redirected" if the project is installed,
and "leak" if a module came from the checkout all the same.
"""
import atexit
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def read(*path):
    try:
        with open(os.path.join(*path), "rb") as file:
            return file.read().decode("utf-8", "replace")
    except OSError:
        return ""


def note(name, text=""):
    try:
        with open(os.path.join(HERE, name), "wb") as file:
            file.write(text.encode("utf-8", "replace"))
    except OSError:  # another user, such as a container's
        pass


# Few modules are imported here, since each would hide one of the project's with that name.
LINES = [line.split("\t") for line in read(HERE, "settings").split("\n")]
CHECKOUT, TREE = LINES[0]
TOOLS = [line[1] for line in LINES if line[0] == "tool"] + [os.path.realpath(sys.prefix), os.path.realpath(sys.base_prefix)]
PROJECTS = {line[1]: line[2] for line in LINES if line[0] == "project"}
INSTALLED = set()  # the files that are copies of the checkout's


def inside(path, folder):
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


def counterpart(path):
    """Returns the tree's path for one of the checkout's own, or None."""
    path = os.path.realpath(path)
    if not inside(path, CHECKOUT) or "site-packages" in path:
        return None
    if any(inside(path, tool) for tool in TOOLS if not inside(CHECKOUT, tool)):
        return None
    return TREE + path[len(CHECKOUT):]


def redirect(path):
    other = counterpart(path) if os.path.isabs(path) else None
    if other:
        note("redirected")
    return other or path


def redirect_finders():
    """Turns the import hooks of editable installs, by setuptools and by the package editables."""
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            mapping, spaces = getattr(module, "MAPPING", {}), getattr(module, "NAMESPACES", {})
            mapping.update({key: redirect(path) for key, path in mapping.items()})
            spaces.update({key: [redirect(path) for path in paths] for key, paths in spaces.items()})
    for finder in sys.meta_path:
        mapping = getattr(finder, "_redirections", {})
        mapping.update({key: redirect(path) for key, path in mapping.items()})


def project_of(site, info):
    """Returns the tree's folder of an installed package that is a copy of the project, or None."""
    origin = read(site, info, "direct_url.json").replace(" ", "")
    if '"editable":true' in origin:
        return None
    if '"url":"file://' in origin and '"dir_info"' in origin:
        url = read(site, info, "direct_url.json").split('"file://')[1].split('"')[0].split("%")
        path = url[0].encode() + b"".join(bytes.fromhex(part[:2]) + part[2:].encode() for part in url[1:])
        folder = counterpart(os.fsdecode(path).lstrip("/" if os.name == "nt" else ""))
        if folder:
            return folder
    return PROJECTS.get(info.split("-")[0].lower().replace(".", "_"))


def source_folder(project, module):
    """Returns the folder of a project from which a module's file is imported, or None."""
    for folder, below, _ in os.walk(project):
        if os.path.isfile(os.path.join(folder, module)):
            return folder
        deep = folder[len(project):].count(os.sep) >= 2
        below[:] = [] if deep else sorted(name for name in below if name[0] != "." and name not in ("build", "node_modules", "tests"))
    return None


def redirect_copies(site):
    """Puts the tree's sources before the copies that a plain install has made."""
    for info in os.listdir(site):
        project = info.endswith((".dist-info", ".egg-info")) and project_of(site, info)
        if not project:
            continue
        listed = [line.rsplit(",", 2)[0] for line in read(site, info, "RECORD").splitlines()]
        listed += [os.path.normpath(os.path.join(info, line)) for line in read(site, info, "installed-files.txt").splitlines()]
        launchers = read(site, info, "entry_points.txt").replace("=", " ").split()
        listed = [name for name in listed if os.path.basename(name) not in launchers and not name.startswith(("__editable__", "_editable"))]
        INSTALLED.update(os.path.realpath(os.path.join(site, name)) for name in listed)
        note("redirected")
        found = set()
        for name in sorted((name for name in listed if name.endswith(".py") and name[0] != "."), key=len):
            package = name.replace(os.sep, "/").split("/")[0]
            folder = package not in found and source_folder(project, name)
            if folder:
                found.add(package)
                sys.path.insert(sys.path.index(site), folder)


def check_modules():
    for module in list(sys.modules.values()):
        try:
            path = object.__getattribute__(module, "__dict__").get("__file__")  # which wakes no lazy module
        except AttributeError:
            continue
        if isinstance(path, str) and os.path.isabs(path) and (counterpart(path) or os.path.realpath(path) in INSTALLED):
            return note("leak", path)


def run_next():
    """Runs the sitecustomize that this one hides, if there is one."""
    from importlib.machinery import PathFinder

    spec = PathFinder.find_spec("sitecustomize", [path for path in sys.path if os.path.abspath(path) != HERE])
    if spec and spec.loader:
        globals_ = {"__name__": "sitecustomize", "__file__": spec.origin}
        exec(spec.loader.get_code("sitecustomize"), globals_)


try:
    sys.path[:] = [redirect(path) for path in sys.path]
    redirect_finders()
    for folder in [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]:
        redirect_copies(folder)
    atexit.register(check_modules)
    note("ran")
except Exception as error:
    note("leak", "an install that cannot be read (%r)" % error)
run_next()
