<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="4" skipped="0" tests="5" time="0.028" timestamp="2027-01-02T10:18:27.910097+00:00" hostname="ci-host"><testcase classname="tests.test_cart" name="test_compares" time="0.001"><failure message="AssertionError: assert {'a': 1, 'b': 2} == {'a': 1, 'b': 3}&#10;  &#10;  Omitting 1 identical items, use -vv to show&#10;  Differing items:&#10;  {'b': 2} != {'b': 3}&#10;  Use -v to get more diff">tests/test_cart.py:4: in test_compares
    assert {"a": 1, "b": 2} == {"a": 1, "b": 3}
E   AssertionError: assert {'a': 1, 'b': 2} == {'a': 1, 'b': 3}
E     
E     Omitting 1 identical items, use -vv to show
E     Differing items:
E     {'b': 2} != {'b': 3}
E     Use -v to get more diff</failure></testcase><testcase classname="tests.test_cart" name="test_chained" time="0.000"><failure message="RuntimeError: bad cart">cart.py:4: in load
    return json.loads(text)
           ^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/__init__.py:371: in loads
    return _default_decoder.decode(s)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/decoder.py:358: in decode
    obj, end = self.raw_decode(s, idx=_w(s, 0).end())
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/decoder.py:374: in raw_decode
    obj, end = self.scan_once(s, idx)
               ^^^^^^^^^^^^^^^^^^^^^^
E   json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)

The above exception was the direct cause of the following exception:
tests/test_cart.py:6: in test_chained
    cart.load("{")
cart.py:6: in load
    raise RuntimeError("bad cart") from e
E   RuntimeError: bad cart</failure></testcase><testcase classname="tests.test_cart" name="test_library" time="0.000"><failure message="json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)">tests/test_cart.py:8: in test_library
    cart.parse("{")
cart.py:8: in parse
    return json.loads(text)
           ^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/__init__.py:371: in loads
    return _default_decoder.decode(s)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/decoder.py:358: in decode
    obj, end = self.raw_decode(s, idx=_w(s, 0).end())
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/decoder.py:374: in raw_decode
    obj, end = self.scan_once(s, idx)
               ^^^^^^^^^^^^^^^^^^^^^^
E   json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)</failure></testcase><testcase classname="tests.test_cart" name="test_fixture" time="0.000"><error message="failed on setup with &quot;ConnectionError: no database&quot;">tests/test_cart.py:11: in db
    raise ConnectionError("no database")
E   ConnectionError: no database</error></testcase><testcase classname="tests.test_cart" name="test_raises" time="0.000"><failure message="Failed: DID NOT RAISE KeyError">tests/test_cart.py:15: in test_raises
    with pytest.raises(KeyError):
         ^^^^^^^^^^^^^^^^^^^^^^^
E   Failed: DID NOT RAISE KeyError</failure></testcase></testsuite></testsuites>