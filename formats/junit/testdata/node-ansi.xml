<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="plain" time="0.000953" classname="test"/>
	<testcase name="coloured message" time="0.004479" classname="test" failure="[31mexpected 42[39m">
		<failure type="testCodeFailure" message="[31mexpected 42[39m">
[Error [ERR_TEST_FAILURE]: [31mexpected 42[39m] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: [31mexpected 42[39m
      at TestContext.&lt;anonymous> (/src/shop/node/ansi.js:2:65)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
}
		</failure>
	</testcase>
	<!-- tests 2 -->
	<!-- suites 0 -->
	<!-- pass 1 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 194.106608 -->
</testsuites>
