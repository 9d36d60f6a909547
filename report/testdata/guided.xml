<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="testdelta" tests="2" failures="1" errors="0" skipped="1" time="0.002">
  <testsuite name="shop" tests="2" failures="1" errors="0" skipped="1" time="0.002">
    <testcase classname="shop" name="TestCart" file="cart_test.go" line="58" time="0.001"><failure message="nil coupon">nil coupon&#xA;&#xA;introduced: was red before in another way: it has a new line: nil coupon&#xA;&#xA;noIntroduced: 1 test failed because of this change&#xA;&#xA;owners: @shop/cart&#xA;run: go test shop -run &#39;^TestCart$&#39;&#xA;source: https://forge.test/shop/blob/cccccccc01/cart_test.go#L58</failure></testcase>
    <testcase classname="shop" name="TestTax" time="0.001"><skipped message="inherited: red in the last 2 runs, since run 34 at aaaaaaaa on 2026-03-01">wrong rate&#xA;&#xA;owners: @shop/tax</skipped></testcase>
  </testsuite>
</testsuites>
