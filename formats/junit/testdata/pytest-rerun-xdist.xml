<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="4" failures="2" skipped="1" tests="9" time="1.120" timestamp="2027-01-02T12:51:00.187743+00:00" hostname="ci-host"><testcase classname="test_cart" name="test_adds" time="0.000" /><testcase classname="test_cart" name="test_pays" time="0.014" /><testcase classname="test_cart" name="test_pays" time="0.001" /><testcase classname="test_cart" name="test_pays" time="0.001"><failure message="assert 3 == 4">def test_pays():
&gt;       assert 3 == 4
E       assert 3 == 4

test_cart.py:8: AssertionError</failure></testcase><testcase classname="test_cart" name="test_heals" time="0.001" /><testcase classname="test_cart" name="test_skips" time="0.000" /><testcase classname="test_cart" name="test_skips" time="0.000"><skipped type="pytest.skip" message="no printer">/home/ci/shop/test_cart.py:11: no printer</skipped></testcase><testcase classname="test_cart" name="test_heals" time="0.001" /><testcase classname="test_cart" name="test_heals" time="0.000" /><testcase classname="test_cart" name="test_closes" time="0.000" /><testcase classname="test_cart" name="test_closes" time="0.000" /><testcase classname="test_cart" name="test_closes" time="0.000"><error message="failed on teardown with &quot;RuntimeError: left open&quot;">@pytest.fixture
    def till():
        yield
&gt;       raise RuntimeError("left open")
E       RuntimeError: left open

test_cart.py:16: RuntimeError</error></testcase><testcase classname="test_cart" name="test_both" time="0.001"><error message="failed on teardown with &quot;RuntimeError: left open&quot;">@pytest.fixture
    def till():
        yield
&gt;       raise RuntimeError("left open")
E       RuntimeError: left open

test_cart.py:16: RuntimeError</error></testcase><testcase classname="test_cart" name="test_both" time="0.001"><error message="failed on teardown with &quot;RuntimeError: left open&quot;">@pytest.fixture
    def till():
        yield
&gt;       raise RuntimeError("left open")
E       RuntimeError: left open

test_cart.py:16: RuntimeError</error></testcase><testcase classname="test_cart" name="test_both" time="0.000"><failure message="assert 1 == 2">till = None

&gt;   def test_both(till): assert 1 == 2
                         ^^^^^^^^^^^^^
E   assert 1 == 2

test_cart.py:18: AssertionError</failure></testcase><testcase classname="test_cart" name="test_both" time="0.000"><error message="failed on teardown with &quot;RuntimeError: left open&quot;">@pytest.fixture
    def till():
        yield
&gt;       raise RuntimeError("left open")
E       RuntimeError: left open

test_cart.py:16: RuntimeError</error></testcase></testsuite></testsuites>