<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shop" tests="9" failures="1" errors="1" time="1.559">
  <testsuite name="shop.CartTest" tests="5" failures="1" errors="0" time="0.124">
    <testcase classname="shop.CartTest" name="addsAnItem" time="0.012"/>
    <testcase classname="shop.CartTest" name="removesAnItem" time="0.009"/>
    <testcase classname="shop.CartTest" name="checkoutAddsTax" time="0.044" file="src/test/java/shop/CartTest.java" line="58">
      <failure message="expected: &lt;108.00&gt; but was: &lt;100.00&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;108.00&gt; but was: &lt;100.00&gt;
	at shop.CartTest.checkoutAddsTax(CartTest.java:58)</failure>
    </testcase>
    <testcase classname="shop.CartTest" name="couponAppliesOnce" time="0.045"/>
    <testcase classname="shop.CartTest" name="expiredCouponIsRefused" time="0.014"/>
  </testsuite>
  <testsuite name="shop.InvoiceTest" tests="4" failures="0" errors="1" time="1.435">
    <testcase classname="shop.InvoiceTest" name="numbersAreSequential" time="0.121"/>
    <testcase classname="shop.InvoiceTest" name="refundIssuesACreditNote" time="0.198"/>
    <testcase classname="shop.InvoiceTest" name="roundsHalfToEven" time="0.006"/>
    <testcase classname="shop.InvoiceTest" name="exportsPdf" time="1.110" file="src/test/java/shop/InvoiceTest.java" line="112">
      <error message="fonts/Inter.ttf (No such file or directory)" type="java.io.FileNotFoundException">java.io.FileNotFoundException: fonts/Inter.ttf (No such file or directory)
	at shop.InvoiceTest.exportsPdf(InvoiceTest.java:112)</error>
    </testcase>
  </testsuite>
</testsuites>
