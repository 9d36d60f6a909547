<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="4" skipped="2" tests="11" time="0.026" timestamp="2027-01-01T02:47:58.902219" hostname="ci-host"><testcase classname="test_cart" name="test_add" time="0.000" /><testcase classname="test_cart" name="test_total" time="0.000"><failure message="assert 41 == 42">&gt;   def test_total(): assert 41 == 42
E   assert 41 == 42

test_cart.py:3: AssertionError</failure></testcase><testcase classname="test_cart" name="test_raises" time="0.000"><failure message="KeyError: 'x'">&gt;   def test_raises(): {}["x"]
E   KeyError: 'x'

test_cart.py:4: KeyError</failure></testcase><testcase classname="test_cart" name="test_coupon" time="0.000"><skipped type="pytest.skip" message="no coupon service">/src/shop/py/test_cart.py:5: no coupon service</skipped></testcase><testcase classname="test_cart" name="test_xfail" time="0.000"><skipped type="pytest.xfail" message="known bug" /></testcase><testcase classname="test_cart" name="test_xpass" time="0.000" /><testcase classname="test_cart" name="test_xpass_strict" time="0.000"><failure message="[XPASS(strict)] ">[XPASS(strict)] </failure></testcase><testcase classname="test_cart.TestTax" name="test_rate[1-1]" time="0.000" /><testcase classname="test_cart.TestTax" name="test_rate[2-3]" time="0.000"><failure message="assert 2 == 3">self = &lt;test_cart.TestTax object at 0x7fa7addb0150&gt;, a = 2, b = 3

    @pytest.mark.parametrize("a,b", [(1,1),(2,3),("a.b/c","a.b/c")])
&gt;   def test_rate(self,a,b): assert a == b
E   assert 2 == 3

test_cart.py:15: AssertionError</failure></testcase><testcase classname="test_cart.TestTax" name="test_rate[a.b/c-a.b/c]" time="0.000" /><testcase classname="test_cart" name="test_setup" time="0.000"><error message="failed on setup with &quot;RuntimeError: no database&quot;">@pytest.fixture
&gt;   def db(): raise RuntimeError("no database")
E   RuntimeError: no database

test_cart.py:17: RuntimeError</error></testcase></testsuite></testsuites>