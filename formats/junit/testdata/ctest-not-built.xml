<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="2"
	failures="0"
	disabled="0"
	skipped="1"
	hostname=""
	time="0"
	timestamp="2027-01-01T02:48:03"
	>
	<testcase name="adds" classname="adds" time="0.00213342" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="not_built" classname="not_built" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: /src/shop/ct/b/not_built</system-out>
	</testcase>
</testsuite>
