"""Logs results as they come, and selects the tests of a rerun. PYTEST_DONT_REWRITE

It reads request.json, if there is one, and writes events.jsonl, both in its own folder.
"""

import os
import re
from json import dumps, load

import pytest

FOLDER = os.path.dirname(os.path.abspath(__file__))
try:
    with open(os.path.join(FOLDER, "request.json"), encoding="utf-8") as file:
        REQUEST = load(file)
except FileNotFoundError:
    REQUEST = None

# The options of a rerun: it goes on after a failure, skips nothing for what a cache
# says, and leaves alone the files that the user's own run wrote.
RERUN_OPTIONS = {
    "maxfail": 0,
    "continue_on_collection_errors": True,
    "stepwise": False,
    "stepwise_skip": False,
    "stepwise_reset": False,
    "lf": False,
    "failedfirst": False,
    "newfirst": False,
    "cacheclear": False,
    "testmon": False,
    "usepdb": False,
    "xmlpath": None,
    "htmlpath": None,
    "json_report": False,
    "report_log": None,
    "allure_report_dir": None,
}

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def escape(text):
    """Spells out the characters that XML lacks, as pytest's JUnit report does."""
    return NOT_XML.sub(lambda found: "#x%02X" % ord(found.group()), text)


def junit_name(config, nodeid):
    """Returns the class name and the name that pytest's JUnit report gives a node."""
    address, bracket, parameters = nodeid.partition("[")
    path, *inner = address.split("::")
    parts = [(path[:-3] if path.endswith(".py") else path).replace("/", ".")] + inner
    prefix = getattr(config.option, "junitprefix", None)
    return ".".join(([prefix] if prefix else []) + parts[:-1]), escape(parts[-1] + bracket + parameters)


def start_folder(config):
    return str(config.invocation_params.dir)


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config):
    if REQUEST:  # pytest-cov reads its options this early
        options = early_config.known_args_namespace
        options.no_cov = getattr(options, "no_cov", False) or not REQUEST["coverage"]
        options.cov_report = {"term": None}
    yield


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    if REQUEST:
        vars(config.option).update(RERUN_OPTIONS)
        if REQUEST["seed"]:
            config.option.randomly_seed = int(REQUEST["seed"])


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # a worker of xdist sends its results to the main process
        config.pluginmanager.register(Log(config))
    if REQUEST:
        config.pluginmanager.register(Selection(config))
        if not config.option.pyargs:  # the base commit may lack a file, and pytest would then run nothing
            config.args = [arg for arg in config.args if os.path.exists(os.path.join(start_folder(config), arg.partition("::")[0]))]


class Log:
    def __init__(self, config):
        self.config = config
        self.events = open(os.path.join(FOLDER, "events.jsonl"), "ab", buffering=0)
        self.files = {}
        self.running = {}
        self.retrying = set()
        self.finished = set()
        self.failures = 0

    def write(self, **event):
        self.events.write(dumps(event).encode() + b"\n")

    def new_case(self, nodeid):
        path = nodeid.partition("::")[0]
        if path not in self.files:
            whole = os.path.join(str(self.config.rootdir), path)
            exists = path and os.path.exists(whole)
            self.files[path] = os.path.relpath(whole, start_folder(self.config)).replace(os.sep, "/") if exists else ""
        classname, name = junit_name(self.config, nodeid)
        return {"class": classname, "name": name, "file": self.files[path], "time": 0}

    def pytest_sessionstart(self):
        if REQUEST:  # they would rewrite what --last-failed and --new-first go by
            for name in ("lfplugin", "nfplugin"):
                if self.config.pluginmanager.has_plugin(name):
                    self.config.pluginmanager.unregister(name=name)
        try:
            suite = self.config.getini("junit_suite_name")
        except ValueError:  # the JUnit plugin is turned off
            suite = "pytest"
        option = vars(self.config.option)
        orders = ("randomly_reorganize", "random_order_enabled", "failedfirst", "newfirst")
        seed = option.get("randomly_seed")
        self.write(session={
            "suite": suite,
            "seed": str(seed) if isinstance(seed, int) else "",
            "shuffled": any(option.get(name) for name in orders),
        })

    def pytest_collectreport(self, report):
        if report.passed:
            return
        case = self.new_case(report.nodeid)
        if report.failed:
            self.failures += 1
            add(case, "errors", "collection failure", report.longrepr)
        else:
            add(case, "skips", "collection skipped", report.longrepr)
        self.write(case=case)

    def pytest_runtest_logstart(self, nodeid):
        if nodeid not in self.running:  # else it is being retried
            self.running[nodeid] = self.new_case(nodeid)
            self.write(start=self.running[nodeid])

    def pytest_runtest_logreport(self, report):
        self.pytest_runtest_logstart(report.nodeid)
        case = self.running[report.nodeid]
        case["time"] += getattr(report, "duration", 0)
        self.failures += report.failed and not hasattr(report, "wasxfail")
        if report.when not in ("setup", "call", "teardown"):  # xdist lost a worker, so the test never ends
            self.finished.add(report.nodeid)
            return
        if report.when == "setup":
            self.retrying.discard(report.nodeid)
        if report.outcome == "rerun":  # of pytest-rerunfailures
            self.retrying.add(report.nodeid)
            add(case, "retries", reason(report), report.longrepr)
        elif report.failed or report.skipped:
            if report.when == "teardown" and "failures" in case:  # the JUnit report has two cases for this
                self.write(case=case)
                case = self.new_case(report.nodeid)
            add_outcome(case, report)
        if report.when == "teardown" and report.nodeid not in self.retrying:
            del self.running[report.nodeid]
            self.finished.add(report.nodeid)
            self.write(case=case)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session, exitstatus):
        cut = session.shouldstop or session.shouldfail or exitstatus not in (0, 1, 5)
        self.write(end={
            "stopped": bool(cut) or len(self.finished) < session.testscollected and bool(self.config.option.maxfail),
            "unrun": max(session.testscollected - len(self.finished), 0),
            "coverage": self.lacks_coverage(session),
        })

    def pytest_unconfigure(self):
        self.events.close()

    def lacks_coverage(self, session):
        """Reports whether pytest-cov failed the run, which it does by counting one more failed test."""
        plugin = self.config.pluginmanager.getplugin("_cov")
        return getattr(plugin, "cov_total", None) is not None and session.testsfailed > self.failures


def reason(report):
    crash = getattr(report.longrepr, "reprcrash", None)
    return crash.message if crash else str(report.longrepr)


def add(case, kind, message, text=""):
    case.setdefault(kind, []).append({"message": escape(message), "text": escape(str(text))})


def add_outcome(case, report):
    if hasattr(report, "wasxfail") and (report.skipped or report.when == "call"):
        add(case, "skips", str(report.wasxfail))
    elif report.skipped:
        why = report.longrepr[2] if isinstance(report.longrepr, (tuple, list)) else str(report.longrepr)
        add(case, "skips", re.sub("^Skipped: ", "", why))
    elif report.when == "call":
        add(case, "failures", reason(report), report.longrepr)
    else:
        add(case, "errors", 'failed on %s with "%s"' % (report.when, reason(report)), report.longrepr)


class Selection:
    def __init__(self, config):
        self.config = config
        self.files = {os.path.normpath(os.path.join(start_folder(config), name)) for name in REQUEST["files"]}
        self.above = {folder for path in self.files for folder in with_parents(path)}

    def is_wanted(self, path):
        return not self.files or not self.files.isdisjoint(with_parents(path))

    def ignores(self, path):
        needed = path in self.above or os.path.basename(path) == "__init__.py" or self.is_wanted(path)
        return None if needed else True  # False would overrule the user's --ignore

    if int(pytest.__version__.split(".")[0]) < 7:

        def pytest_ignore_collect(self, path):
            return self.ignores(str(path))

    else:

        def pytest_ignore_collect(self, collection_path):
            return self.ignores(str(collection_path))

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        yield
        only, skip = {tuple(test) for test in REQUEST["only"]}, {tuple(test) for test in REQUEST["skip"]}
        order = {tuple(test): place for place, test in enumerate(REQUEST["order"])}
        chosen = []
        for item in items:
            name = junit_name(self.config, item.nodeid)
            path = os.path.normpath(os.path.join(str(self.config.rootdir), item.nodeid.partition("::")[0]))
            if name not in skip and (name in only if only else self.is_wanted(path)):
                chosen.append((order.get(name, len(order)), len(chosen), item))
        items[:] = [item for _, _, item in sorted(chosen)]


def with_parents(path):
    yield path
    while os.path.dirname(path) != path:
        path = os.path.dirname(path)
        yield path
