<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="JUnit Jupiter" tests="5" skipped="0" failures="4" errors="1" time="0.35" hostname="ci-host" timestamp="2027-01-02T10:18:04">
<testcase name="compares()" classname="shop.cart.CartTest" time="0.002">
<failure message="expected: &lt;2&gt; but was: &lt;1&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <2> but was: <1>
	at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
	at shop.cart.CartTest.lambda$compares$0(CartTest.java:8)
	at java.base/java.lang.Iterable.forEach(Iterable.java:75)
	at shop.cart.CartTest.compares(CartTest.java:8)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.junit.platform.commons.util.ReflectionUtils.invokeMethod(ReflectionUtils.java:727)
]]></failure>
<system-out><![CDATA[
unique-id: [engine:junit-jupiter]/[class:shop.cart.CartTest]/[method:compares()]
display-name: compares()
]]></system-out>
</testcase>
<testcase name="caused()" classname="shop.cart.CartTest" time="0.013">
<error message="bad price" type="java.lang.IllegalStateException"><![CDATA[java.lang.IllegalStateException: bad price
	at shop.cart.CartTest.caused(CartTest.java:11)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.junit.platform.commons.util.ReflectionUtils.invokeMethod(ReflectionUtils.java:727)
Caused by: java.lang.NumberFormatException: For input string: "x"
	at java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
	at java.base/java.lang.Integer.parseInt(Integer.java:668)
	at java.base/java.lang.Integer.parseInt(Integer.java:786)
	... 74 more
]]></error>
<system-out><![CDATA[
unique-id: [engine:junit-jupiter]/[class:shop.cart.CartTest]/[method:caused()]
display-name: caused()
]]></system-out>
</testcase>
<testcase name="mocked()" classname="shop.cart.CartTest" time="0.27">
<failure message="
Wanted but not invoked:
runnable.run();
-&gt; at shop.cart.CartTest.mocked(CartTest.java:13)
Actually, there were zero interactions with this mock.
" type="org.mockito.exceptions.verification.WantedButNotInvoked"><![CDATA[Wanted but not invoked:
runnable.run();
-> at shop.cart.CartTest.mocked(CartTest.java:13)
Actually, there were zero interactions with this mock.

	at shop.cart.CartTest.mocked(CartTest.java:13)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.junit.platform.commons.util.ReflectionUtils.invokeMethod(ReflectionUtils.java:727)
]]></failure>
<system-out><![CDATA[
unique-id: [engine:junit-jupiter]/[class:shop.cart.CartTest]/[method:mocked()]
display-name: mocked()
]]></system-out>
</testcase>
<testcase name="several()" classname="shop.cart.CartTest" time="0.001">
<failure message="Multiple Failures (2 failures)
	org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
	org.opentest4j.AssertionFailedError: expected: &lt;true&gt; but was: &lt;false&gt;" type="org.opentest4j.MultipleFailuresError"><![CDATA[org.opentest4j.MultipleFailuresError: Multiple Failures (2 failures)
	org.opentest4j.AssertionFailedError: expected: <1> but was: <2>
	org.opentest4j.AssertionFailedError: expected: <true> but was: <false>
	at org.junit.jupiter.api.AssertAll.assertAll(AssertAll.java:80)
	at shop.cart.CartTest.several(CartTest.java:9)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.junit.platform.commons.util.ReflectionUtils.invokeMethod(ReflectionUtils.java:727)
	Suppressed: org.opentest4j.AssertionFailedError: expected: <1> but was: <2>
		at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
		at shop.cart.CartTest.lambda$several$1(CartTest.java:9)
		at org.junit.jupiter.api.AssertAll.lambda$assertAll$0(AssertAll.java:68)
		... 77 more
	Suppressed: org.opentest4j.AssertionFailedError: expected: <true> but was: <false>
		at org.junit.jupiter.api.AssertionFailureBuilder.build(AssertionFailureBuilder.java:151)
		at shop.cart.CartTest.lambda$several$2(CartTest.java:9)
		at org.junit.jupiter.api.AssertAll.lambda$assertAll$0(AssertAll.java:68)
		... 77 more
]]></failure>
<system-out><![CDATA[
unique-id: [engine:junit-jupiter]/[class:shop.cart.CartTest]/[method:several()]
display-name: several()
]]></system-out>
</testcase>
<testcase name="fluent()" classname="shop.cart.CartTest" time="0.026">
<failure message="
Expecting:
 &lt;[1]&gt;
to contain:
 &lt;[2]&gt;
but could not find:
 &lt;[2]&gt;
" type="java.lang.AssertionError"><![CDATA[java.lang.AssertionError: 
Expecting:
 <[1]>
to contain:
 <[2]>
but could not find:
 <[2]>

	at shop.cart.CartTest.fluent(CartTest.java:14)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke0(Native Method)
	at java.base/jdk.internal.reflect.NativeMethodAccessorImpl.invoke(NativeMethodAccessorImpl.java:77)
	at java.base/jdk.internal.reflect.DelegatingMethodAccessorImpl.invoke(DelegatingMethodAccessorImpl.java:43)
	at java.base/java.lang.reflect.Method.invoke(Method.java:569)
	at org.junit.platform.commons.util.ReflectionUtils.invokeMethod(ReflectionUtils.java:727)
]]></failure>
<system-out><![CDATA[
unique-id: [engine:junit-jupiter]/[class:shop.cart.CartTest]/[method:fluent()]
display-name: fluent()
]]></system-out>
</testcase>
<system-out><![CDATA[
unique-id: [engine:junit-jupiter]
display-name: JUnit Jupiter
]]></system-out>
</testsuite>
