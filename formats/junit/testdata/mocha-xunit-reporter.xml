<testsuite name="Mocha Tests" tests="8" failures="0" errors="3" skipped="2" timestamp="Fri, 01 Jan 2027 02:47:43 GMT" time="0.002">
<testcase classname="cart" name="adds an item" file="/src/shop/mocha/basic.js" time="0"/>
<testcase classname="cart" name="totals" file="/src/shop/mocha/basic.js" time="0.001"><failure>Expected values to be strictly equal:

41 !== 42


      + expected - actual

      -41
      +42
      
AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

41 !== 42

    at Context.&#x3C;anonymous&#x3E; (mocha/basic.js:3:59)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="cart" name="throws" file="/src/shop/mocha/basic.js" time="0"><failure>Cannot read properties of null (reading &#x27;x&#x27;)
TypeError: Cannot read properties of null (reading &#x27;x&#x27;)
    at Context.&#x3C;anonymous&#x3E; (mocha/basic.js:3:106)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="cart" name="coupon" file="/src/shop/mocha/basic.js" time="0"><skipped/></testcase>
<testcase classname="cart" name="gift wrap" file="/src/shop/mocha/basic.js" time="0"><skipped/></testcase>
<testcase classname="cart" name="tax 1 is 1" file="/src/shop/mocha/basic.js" time="0"/>
<testcase classname="cart" name="tax 2 is 3" file="/src/shop/mocha/basic.js" time="0"><failure>Expected values to be strictly equal:

2 !== 3


      + expected - actual

      -2
      +3
      
AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

2 !== 3

    at Context.&#x3C;anonymous&#x3E; (mocha/basic.js:5:74)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="cart" name="flaky" file="/src/shop/mocha/basic.js" time="0"/>
</testsuite>
