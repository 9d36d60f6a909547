<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="4" failures="4" errors="0" time="0.316">
  <testsuite name="undefined" errors="0" failures="4" skipped="0" timestamp="2027-01-02T10:17:47" time="0.233" tests="4">
    <testcase classname=" compares" name=" compares" time="0.005">
      <failure>Error: expect(received).toEqual(expected) // deep equality

- Expected  - 1
+ Received  + 1

  Object {
    &quot;a&quot;: 1,
    &quot;b&quot;: Array [
      1,
-     3,
+     2,
    ],
    &quot;c&quot;: &quot;x&quot;,
  }
    at Object.toEqual (/src/shop/j/cart.test.js:3:39)
    at Promise.finally.completed (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at runTest (/src/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" throws" name=" throws" time="0.001">
      <failure>TypeError: Cannot read properties of undefined (reading &apos;length&apos;)
    at Object.length [as total] (/src/shop/my src/cart.js:2:21)
    at Object.total (/src/shop/j/cart.test.js:6:8)
    at Promise.finally.completed (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at runTest (/src/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" has a cause" name=" has a cause" time="0.001">
      <failure>Error: cannot pay
    at Object.pay (/src/shop/my src/cart.js:5:9)
    at Object.pay (/src/shop/j/cart.test.js:9:14)
    at Promise.finally.completed (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
[cause]: RangeError: card expired
    at Object.pay (/src/shop/my src/cart.js:5:42)
    at Object.pay (/src/shop/j/cart.test.js:9:14)
    at Promise.finally.completed (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at runTest (/src/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname=" is slow" name=" is slow" time="0.05">
      <failure>Error: thrown: &quot;Exceeded timeout of 50 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at _getError (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1985:12)
    at Array.map (&lt;anonymous&gt;)
    at makeSingleTestResult (/src/shop/node_modules/jest-circus/build/jestAdapterInit.js:1915:38)
[cause]: Error: thrown: &quot;Exceeded timeout of 50 ms for a test.
Add a timeout value to this test to increase the timeout, if this is a long-running test. See https://jestjs.io/docs/api#testname-fn-timeout.&quot;
    at Object.it (/src/shop/j/cart.test.js:11:1)
    at ModuleExecutor.exec (/src/shop/node_modules/jest-runtime/build/index.js:3055:26)
    at runTest (/src/shop/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
</testsuites>