<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="4" failures="4" errors="0" time="0.05874961">
    <testsuite name="v/cart.test.mjs" timestamp="2027-01-02T10:17:48.740Z" hostname="ci-host" tests="4" failures="4" errors="0" skipped="0" time="0.05874961">
        <testcase classname="v/cart.test.mjs" name="compares" time="0.006191329">
            <failure message="expected { a: 1, b: [ 1, 2 ], c: &apos;x&apos; } to deeply equal { a: 1, b: [ 1, 3 ], c: &apos;x&apos; }" type="AssertionError">
AssertionError: expected { a: 1, b: [ 1, 2 ], c: &apos;x&apos; } to deeply equal { a: 1, b: [ 1, 3 ], c: &apos;x&apos; }

- Expected
+ Received

  {
    &quot;a&quot;: 1,
    &quot;b&quot;: [
      1,
-     3,
+     2,
    ],
    &quot;c&quot;: &quot;x&quot;,
  }

 ❯ v/cart.test.mjs:3:39
            </failure>
        </testcase>
        <testcase classname="v/cart.test.mjs" name="throws" time="0.000626324">
            <failure message="Cannot read properties of undefined (reading &apos;length&apos;)" type="TypeError">
TypeError: Cannot read properties of undefined (reading &apos;length&apos;)
 ❯ Object.total my src/cart.js:2:21
 ❯ v/cart.test.mjs:6:8
            </failure>
        </testcase>
        <testcase classname="v/cart.test.mjs" name="has a cause" time="0.000492094">
            <failure message="cannot pay" type="Error">
Error: cannot pay
 ❯ Object.pay my src/cart.js:5:9
 ❯ v/cart.test.mjs:9:14

Caused by: RangeError: card expired
 ❯ Object.pay my src/cart.js:5:42
 ❯ v/cart.test.mjs:9:14
            </failure>
        </testcase>
        <testcase classname="v/cart.test.mjs" name="is slow" time="0.050778985">
            <failure message="Test timed out in 50ms.
If this is a long-running test, pass a timeout value as the last argument or configure it globally with &quot;testTimeout&quot;." type="Error">
Error: Test timed out in 50ms.
If this is a long-running test, pass a timeout value as the last argument or configure it globally with &quot;testTimeout&quot;.
 ❯ v/cart.test.mjs:11:3
            </failure>
        </testcase>
    </testsuite>
</testsuites>
