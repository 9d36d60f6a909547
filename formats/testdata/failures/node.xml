<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="compares" time="0.002433" classname="test" failure="Expected values to be strictly deep-equal:+ actual - expected  {    a: 1,    b: [      1,+     2-     3    ]  }">
		<failure type="testCodeFailure" message="Expected values to be strictly deep-equal:+ actual - expected  {    a: 1,    b: [      1,+     2-     3    ]  }">
Error [ERR_TEST_FAILURE]: Expected values to be strictly deep-equal:
+ actual - expected

  {
    a: 1,
    b: [
      1,
+     2
-     3
    ]
  }
    at AsyncResource.runInAsyncScope (node:async_hooks:206:9) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly deep-equal:
  + actual - expected
  
    {
      a: 1,
      b: [
        1,
  +     2
  -     3
      ]
    }
      at TestContext.&lt;anonymous> (/src/shop/n/cart.js:3:10)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at node:internal/test_runner/harness:255:12
      at node:internal/process/task_queues:140:7
      at AsyncResource.runInAsyncScope (node:async_hooks:206:9)
      at AsyncResource.runMicrotask (node:internal/process/task_queues:137:8) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: { a: 1, b: [Array] },
    expected: { a: 1, b: [Array] },
    operator: 'deepStrictEqual'
  }
}
		</failure>
	</testcase>
	<testcase name="throws" time="0.000094" classname="test" failure="Cannot read properties of undefined (reading 'length')">
		<failure type="testCodeFailure" message="Cannot read properties of undefined (reading 'length')">
[Error [ERR_TEST_FAILURE]: Cannot read properties of undefined (reading 'length')] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: TypeError [Error]: Cannot read properties of undefined (reading 'length')
      at Object.total (/src/shop/my src/cart.js:2:21)
      at TestContext.&lt;anonymous> (/src/shop/n/cart.js:6:8)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
}
		</failure>
	</testcase>
	<testcase name="has a cause" time="0.000202" classname="test" failure="cannot pay">
		<failure type="testCodeFailure" message="cannot pay">
[Error [ERR_TEST_FAILURE]: cannot pay] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: cannot pay
      at Object.pay (/src/shop/my src/cart.js:5:9)
      at TestContext.&lt;anonymous> (/src/shop/n/cart.js:9:14)
      ... 5 lines matching cause stack trace ...
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    [cause]: RangeError [Error]: card expired
        at Object.pay (/src/shop/my src/cart.js:5:42)
        at TestContext.&lt;anonymous> (/src/shop/n/cart.js:9:14)
        at Test.runInAsyncScope (node:async_hooks:206:9)
        at Test.run (node:internal/test_runner/test:796:25)
        at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
        at Test.postRun (node:internal/test_runner/test:889:19)
        at Test.run (node:internal/test_runner/test:835:12)
        at async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
  }
}
		</failure>
	</testcase>
	<!-- tests 3 -->
	<!-- suites 0 -->
	<!-- pass 0 -->
	<!-- fail 3 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 73.981079 -->
</testsuites>
