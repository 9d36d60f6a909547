<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="passes" time="0.000840" classname="test"/>
	<testcase name="issue #12 stays fixed" time="0.000103" classname="test"/>
	<testcase name="gift wrap" time="0.000214" classname="test" failure="not yet">
		<skipped type="todo" message="not built"/>
		<failure type="testCodeFailure" message="not yet">
[Error [ERR_TEST_FAILURE]: not yet] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: not yet
      at TestContext.&lt;anonymous> (/src/shop/node/todo.js:3:53)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
}
		</failure>
	</testcase>
	<!-- tests 3 -->
	<!-- suites 0 -->
	<!-- pass 2 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 1 -->
	<!-- duration_ms 146.36679 -->
</testsuites>
