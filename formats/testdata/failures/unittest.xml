<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
	<testsuite name="tests.test_unit.T-20270102101828" tests="2" file="tests/test_unit.py" time="0.002" timestamp="2027-01-02T10:18:28" failures="1" errors="1" skipped="0">
		<testcase classname="tests.test_unit.T" name="test_equal" time="0.000" timestamp="2027-01-02T10:18:28" file="tests/test_unit.py" line="3">
			<failure type="AssertionError" message="Lists differ: [1, 2] != [1, 3]&#10;&#10;First differing element 1:&#10;2&#10;3&#10;&#10;- [1, 2]&#10;?     ^&#10;&#10;+ [1, 3]&#10;?     ^&#10;"><![CDATA[Traceback (most recent call last):
  File "/src/shop/tests/test_unit.py", line 4, in test_equal
    self.assertEqual([1, 2], [1, 3])
    ~~~~~~~~~~~~~~~~^^^^^^^^^^^^^^^^
AssertionError: Lists differ: [1, 2] != [1, 3]

First differing element 1:
2
3

- [1, 2]
?     ^

+ [1, 3]
?     ^

]]></failure>
		</testcase>
		<testcase classname="tests.test_unit.T" name="test_chained" time="0.001" timestamp="2027-01-02T10:18:28" file="tests/test_unit.py" line="5">
			<error type="RuntimeError" message="bad cart"><![CDATA[Traceback (most recent call last):
  File "/src/shop/cart.py", line 4, in load
    return json.loads(text)
           ~~~~~~~~~~^^^^^^
  File "/opt/python/lib/python3.15/json/__init__.py", line 371, in loads
    return _default_decoder.decode(s)
           ~~~~~~~~~~~~~~~~~~~~~~~^^^
  File "/opt/python/lib/python3.15/json/decoder.py", line 358, in decode
    obj, end = self.raw_decode(s, idx=_w(s, 0).end())
               ~~~~~~~~~~~~~~~^^^^^^^^^^^^^^^^^^^^^^^
  File "/opt/python/lib/python3.15/json/decoder.py", line 374, in raw_decode
    obj, end = self.scan_once(s, idx)
               ~~~~~~~~~~~~~~^^^^^^^^
json.decoder.JSONDecodeError: Expecting property name enclosed in double quotes: line 1 column 2 (char 1)

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "/src/shop/tests/test_unit.py", line 6, in test_chained
    cart.load("{")
    ~~~~~~~~~^^^^^
  File "/src/shop/cart.py", line 6, in load
    raise RuntimeError("bad cart") from e
RuntimeError: bad cart
]]></error>
		</testcase>
	</testsuite>
</testsuites>
