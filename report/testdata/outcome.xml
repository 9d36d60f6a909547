<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="testdelta" tests="8" failures="2" errors="0" skipped="2" time="0.3295">
  <testsuite name="shop" tests="8" failures="2" errors="0" skipped="2" time="0.3295">
    <testcase classname="shop" name="checkout" file="cart_test.go" line="58" time="0.041"><failure message="total is 3">total is 3&#xA;want 4&#xA;&#xA;introduced: passed in the baseline run&#xA;&#xA;noIntroduced: 1 test failed because of this change&#xA;&#xA;run: go test shop</failure></testcase>
    <testcase classname="shop" name="export" time="0.01"><skipped message="inherited: red in the baseline run too, since run 41; the message changed to &#34;3 fonts are missing&#34;">3 fonts are missing</skipped></testcase>
    <testcase classname="shop" name="invoice" time="0.009"/>
    <testcase classname="shop" name="login" time="0.01"/>
    <testcase classname="shop" name="refund" time="0.008"/>
    <testcase classname="shop" name="search" time="0.25"><failure message="maxSlowdown: 1 test slowed by more than 50%">maxSlowdown: 1 test slowed by more than 50%</failure></testcase>
    <testcase classname="shop" name="steady" time="0.0015"/>
    <testcase classname="shop" name="wishlist" time="0"><skipped message="skipped: not yet"></skipped></testcase>
  </testsuite>
</testsuites>
