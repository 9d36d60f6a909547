<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="top level passes" time="0.000929" classname="test"/>
	<testcase name="top level fails" time="0.000904" classname="test" failure="Expected values to be strictly equal:41 !== 42">
		<failure type="testCodeFailure" message="Expected values to be strictly equal:41 !== 42">
[Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

41 !== 42
] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  41 !== 42
  
      at TestContext.&lt;anonymous> (/src/shop/node/basic.js:3:38)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 41,
    expected: 42,
    operator: 'strictEqual'
  }
}
		</failure>
	</testcase>
	<testsuite name="cart" time="0.001192" disabled="0" errors="0" tests="5" failures="3" skipped="2" hostname="ci-host">
		<testcase name="adds an item" time="0.000247" classname="test"/>
		<testcase name="throws" time="0.000086" classname="test" failure="Cannot read properties of null (reading 'x')">
			<failure type="testCodeFailure" message="Cannot read properties of null (reading 'x')">
Error [ERR_TEST_FAILURE]: Cannot read properties of null (reading 'x')
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: TypeError [Error]: Cannot read properties of null (reading 'x')
      at TestContext.&lt;anonymous> (/src/shop/node/basic.js:5:59)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1135:7)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
}
			</failure>
		</testcase>
		<testcase name="coupon" time="0.000064" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="gift wrap" time="0.000060" classname="test" failure="not yet">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="not yet">
[Error [ERR_TEST_FAILURE]: not yet] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: not yet
      at TestContext.&lt;anonymous> (/src/shop/node/basic.js:6:75)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7)
}
			</failure>
		</testcase>
		<testsuite name="tax" time="0.000400" disabled="0" errors="0" tests="2" failures="1" skipped="0" hostname="ci-host">
			<testcase name="1 is 1" time="0.000089" classname="test"/>
			<testcase name="2 is 3" time="0.000137" classname="test" failure="Expected values to be strictly equal:2 !== 3">
				<failure type="testCodeFailure" message="Expected values to be strictly equal:2 !== 3">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

2 !== 3

    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  2 !== 3
  
      at TestContext.&lt;anonymous> (/src/shop/node/basic.js:7:94)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1135:7)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 2,
    expected: 3,
    operator: 'strictEqual'
  }
}
				</failure>
			</testcase>
		</testsuite>
	</testsuite>
	<!-- tests 8 -->
	<!-- suites 2 -->
	<!-- pass 3 -->
	<!-- fail 3 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 156.540338 -->
</testsuites>
