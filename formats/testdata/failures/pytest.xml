<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="4" skipped="0" tests="5" time="0.027" timestamp="2027-01-02T10:18:27.717779+00:00" hostname="ci-host"><testcase classname="tests.test_cart" name="test_compares" time="0.001"><failure message="AssertionError: assert {'a': 1, 'b': 2} == {'a': 1, 'b': 3}&#10;  &#10;  Omitting 1 identical items, use -vv to show&#10;  Differing items:&#10;  {'b': 2} != {'b': 3}&#10;  Use -v to get more diff">def test_compares():
        print("printed noise")
&gt;       assert {"a": 1, "b": 2} == {"a": 1, "b": 3}
E       AssertionError: assert {'a': 1, 'b': 2} == {'a': 1, 'b': 3}
E         
E         Omitting 1 identical items, use -vv to show
E         Differing items:
E         {'b': 2} != {'b': 3}
E         Use -v to get more diff

tests/test_cart.py:4: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_chained" time="0.000"><failure message="RuntimeError: bad cart">text = '{'

    def load(text):
        try:
&gt;           return json.loads(text)
                   ^^^^^^^^^^^^^^^^

cart.py:4: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 
/opt/python/lib/python3.15/json/__init__.py:371: in loads
    return _default_decoder.decode(s)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/decoder.py:358: in decode
    obj, end = self.raw_decode(s, idx=_w(s, 0).end())
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

self = &lt;json.decoder.JSONDecoder object at 0x7f0399084d70&gt;, s = '{', idx = 0

    def raw_decode(self, s, idx=0):
        """Decode a JSON document from ``s`` (a ``str`` beginning with
        a JSON document) and return a 2-tuple of the Python
        representation and the index in ``s`` where the document ended.
    
        This can be used to decode a JSON document from a string that may
        have extraneous data at the end.
    
        """
        try:
&gt;           obj, end = self.scan_once(s, idx)
                       ^^^^^^^^^^^^^^^^^^^^^^
E           json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)

/opt/python/lib/python3.15/json/decoder.py:374: JSONDecodeError

The above exception was the direct cause of the following exception:

    def test_chained():
&gt;       cart.load("{")

tests/test_cart.py:6: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

text = '{'

    def load(text):
        try:
            return json.loads(text)
        except ValueError as e:
&gt;           raise RuntimeError("bad cart") from e
E           RuntimeError: bad cart

cart.py:6: RuntimeError</failure></testcase><testcase classname="tests.test_cart" name="test_library" time="0.000"><failure message="json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)">def test_library():
&gt;       cart.parse("{")

tests/test_cart.py:8: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 
cart.py:8: in parse
    return json.loads(text)
           ^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/__init__.py:371: in loads
    return _default_decoder.decode(s)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^
/opt/python/lib/python3.15/json/decoder.py:358: in decode
    obj, end = self.raw_decode(s, idx=_w(s, 0).end())
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

self = &lt;json.decoder.JSONDecoder object at 0x7f0399084d70&gt;, s = '{', idx = 0

    def raw_decode(self, s, idx=0):
        """Decode a JSON document from ``s`` (a ``str`` beginning with
        a JSON document) and return a 2-tuple of the Python
        representation and the index in ``s`` where the document ended.
    
        This can be used to decode a JSON document from a string that may
        have extraneous data at the end.
    
        """
        try:
&gt;           obj, end = self.scan_once(s, idx)
                       ^^^^^^^^^^^^^^^^^^^^^^
E           json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)

/opt/python/lib/python3.15/json/decoder.py:374: JSONDecodeError</failure></testcase><testcase classname="tests.test_cart" name="test_fixture" time="0.000"><error message="failed on setup with &quot;ConnectionError: no database&quot;">@pytest.fixture
    def db():
&gt;       raise ConnectionError("no database")
E       ConnectionError: no database

tests/test_cart.py:11: ConnectionError</error></testcase><testcase classname="tests.test_cart" name="test_raises" time="0.000"><failure message="Failed: DID NOT RAISE KeyError">def test_raises():
&gt;       with pytest.raises(KeyError):
             ^^^^^^^^^^^^^^^^^^^^^^^
E       Failed: DID NOT RAISE KeyError

tests/test_cart.py:15: Failed</failure></testcase></testsuite></testsuites>