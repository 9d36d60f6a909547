<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="6"
	failures="2"
	disabled="1"
	skipped="2"
	hostname=""
	time="1"
	timestamp="2027-01-01T02:48:02"
	>
	<testcase name="adds" classname="adds" time="0.00373052" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="totals" classname="totals" time="0.00235673" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="slow" classname="slow" time="1.0043" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="coupon" classname="coupon" time="0.00424055" status="notrun">
		<skipped message="SKIP_RETURN_CODE=77"/>
		<system-out></system-out>
	</testcase>
	<testcase name="gift" classname="gift" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
	<testcase name="not_built" classname="not_built" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: /src/shop/ct/b/not_built</system-out>
	</testcase>
</testsuite>
