<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="1" time="0.055" timestamp="2027-01-01T02:47:59.350559" hostname="ci-host"><testcase classname="" name="test_collect" time="0.000"><error message="collection failure">ImportError while importing test module '/src/shop/py/test_collect.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/opt/python/lib/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
test_collect.py:1: in &lt;module&gt;
    import not_installed
E   ModuleNotFoundError: No module named 'not_installed'</error></testcase></testsuite></testsuites>