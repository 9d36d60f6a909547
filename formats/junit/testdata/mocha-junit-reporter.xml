<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.004" tests="8" failures="3" skipped="2">
  <testsuite name="Root Suite" timestamp="2027-01-01T02:47:43" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="cart" timestamp="2027-01-01T02:47:43" tests="8" file="/src/shop/mocha/basic.js" time="0.003" failures="3">
    <testcase name="cart adds an item" time="0.000" classname="adds an item">
    </testcase>
    <testcase name="cart totals" time="0.001" classname="totals">
      <failure message="Expected values to be strictly equal:

41 !== 42
" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

41 !== 42

    at Context.<anonymous> (mocha/basic.js:3:59)
    at process.processImmediate (node:internal/timers:483:21)

      + expected - actual

      -41
      +42
      ]]></failure>
    </testcase>
    <testcase name="cart throws" time="0.000" classname="throws">
      <failure message="Cannot read properties of null (reading &apos;x&apos;)" type="TypeError"><![CDATA[TypeError: Cannot read properties of null (reading 'x')
    at Context.<anonymous> (mocha/basic.js:3:106)
    at process.processImmediate (node:internal/timers:483:21)]]></failure>
    </testcase>
    <testcase name="cart tax 1 is 1" time="0.000" classname="tax 1 is 1">
    </testcase>
    <testcase name="cart tax 2 is 3" time="0.000" classname="tax 2 is 3">
      <failure message="Expected values to be strictly equal:

2 !== 3
" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

2 !== 3

    at Context.<anonymous> (mocha/basic.js:5:74)
    at process.processImmediate (node:internal/timers:483:21)

      + expected - actual

      -2
      +3
      ]]></failure>
    </testcase>
    <testcase name="cart flaky" time="0.000" classname="flaky">
    </testcase>
  </testsuite>
</testsuites>