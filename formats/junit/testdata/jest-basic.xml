<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="7" failures="3" errors="0" time="0.405">
  <testsuite name="cart" errors="0" failures="3" skipped="1" timestamp="2027-01-01T02:47:35" time="0.361" tests="7">
    <testcase classname="cart adds an item" name="cart adds an item" time="0.006">
    </testcase>
    <testcase classname="cart totals" name="cart totals" time="0.014">
      <failure>Error: expect(received).toEqual(expected) // deep equality

- Expected  - 1
+ Received  + 1

  Object {
-   &quot;sum&quot;: 42,
+   &quot;sum&quot;: 41,
  }
    at Object.toEqual (/src/shop/jest/basic/cart.test.js:3:42)
    at Promise.then.completed (/src/shop/node_modules/jest-circus/build/utils.js:298:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/src/shop/node_modules/jest-circus/build/utils.js:231:10)
    at _callCircusTest (/src/shop/node_modules/jest-circus/build/run.js:316:40)
    at _runTest (/src/shop/node_modules/jest-circus/build/run.js:252:3)
    at _runTestsForDescribeBlock (/src/shop/node_modules/jest-circus/build/run.js:126:9)
    at _runTestsForDescribeBlock (/src/shop/node_modules/jest-circus/build/run.js:121:9)
    at run (/src/shop/node_modules/jest-circus/build/run.js:71:3)
    at runAndTransformResultsToJestFormat (/src/shop/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapterInit.js:122:21)
    at jestAdapter (/src/shop/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapter.js:79:19)
    at runTestInternal (/src/shop/node_modules/jest-runner/build/runTest.js:367:16)
    at runTest (/src/shop/node_modules/jest-runner/build/runTest.js:444:34)</failure>
    </testcase>
    <testcase classname="cart throws" name="cart throws" time="0.001">
      <failure>TypeError: Cannot read properties of null (reading &apos;x&apos;)
    at Object.x (/src/shop/jest/basic/cart.test.js:4:31)
    at Promise.then.completed (/src/shop/node_modules/jest-circus/build/utils.js:298:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/src/shop/node_modules/jest-circus/build/utils.js:231:10)
    at _callCircusTest (/src/shop/node_modules/jest-circus/build/run.js:316:40)
    at _runTest (/src/shop/node_modules/jest-circus/build/run.js:252:3)
    at _runTestsForDescribeBlock (/src/shop/node_modules/jest-circus/build/run.js:126:9)
    at _runTestsForDescribeBlock (/src/shop/node_modules/jest-circus/build/run.js:121:9)
    at run (/src/shop/node_modules/jest-circus/build/run.js:71:3)
    at runAndTransformResultsToJestFormat (/src/shop/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapterInit.js:122:21)
    at jestAdapter (/src/shop/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapter.js:79:19)
    at runTestInternal (/src/shop/node_modules/jest-runner/build/runTest.js:367:16)
    at runTest (/src/shop/node_modules/jest-runner/build/runTest.js:444:34)</failure>
    </testcase>
    <testcase classname="cart coupon" name="cart coupon" time="0">
      <skipped/>
    </testcase>
    <testcase classname="cart gift wrap" name="cart gift wrap" time="0">
    </testcase>
    <testcase classname="cart known bug" name="cart known bug" time="0.001">
    </testcase>
    <testcase classname="cart tax 1 is 1" name="cart tax 1 is 1" time="0">
    </testcase>
    <testcase classname="cart tax 2 is 3" name="cart tax 2 is 3" time="0.001">
      <failure>Error: expect(received).toBe(expected) // Object.is equality

Expected: 3
Received: 2
    at toBe (/src/shop/jest/basic/cart.test.js:8:63)
    at Object.&lt;anonymous&gt; (/src/shop/node_modules/jest-each/build/bind.js:81:13)
    at Promise.then.completed (/src/shop/node_modules/jest-circus/build/utils.js:298:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/src/shop/node_modules/jest-circus/build/utils.js:231:10)
    at _callCircusTest (/src/shop/node_modules/jest-circus/build/run.js:316:40)
    at _runTest (/src/shop/node_modules/jest-circus/build/run.js:252:3)
    at _runTestsForDescribeBlock (/src/shop/node_modules/jest-circus/build/run.js:126:9)
    at _runTestsForDescribeBlock (/src/shop/node_modules/jest-circus/build/run.js:121:9)
    at run (/src/shop/node_modules/jest-circus/build/run.js:71:3)
    at runAndTransformResultsToJestFormat (/src/shop/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapterInit.js:122:21)
    at jestAdapter (/src/shop/node_modules/jest-circus/build/legacy-code-todo-rewrite/jestAdapter.js:79:19)
    at runTestInternal (/src/shop/node_modules/jest-runner/build/runTest.js:367:16)
    at runTest (/src/shop/node_modules/jest-runner/build/runTest.js:444:34)</failure>
    </testcase>
  </testsuite>
</testsuites>