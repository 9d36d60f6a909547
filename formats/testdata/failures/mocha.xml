<testsuite name="Mocha Tests" tests="4" failures="0" errors="4" skipped="0" timestamp="Sat, 02 Jan 2027 10:17:50 GMT" time="0.055">
<testcase classname="" name="compares" file="/src/shop/m/cart.js" time="0.001"><failure>expected { a: 1, b: [ 1, 2 ], c: &#x27;x&#x27; } to deeply equal { a: 1, b: [ 1, 3 ], c: &#x27;x&#x27; }

      + expected - actual

       {
         &#x22;a&#x22;: 1
         &#x22;b&#x22;: [
           1
      -    2
      +    3
         ]
         &#x22;c&#x22;: &#x22;x&#x22;
       }
      
AssertionError: expected { a: 1, b: [ 1, 2 ], c: &#x27;x&#x27; } to deeply equal { a: 1, b: [ 1, 3 ], c: &#x27;x&#x27; }
    at Context.&#x3C;anonymous&#x3E; (m/cart.js:3:42)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="" name="throws" file="/src/shop/m/cart.js" time="0"><failure>Cannot read properties of undefined (reading &#x27;length&#x27;)
TypeError: Cannot read properties of undefined (reading &#x27;length&#x27;)
    at Object.total (my src/cart.js:2:21)
    at Context.&#x3C;anonymous&#x3E; (m/cart.js:6:8)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="" name="has a cause" file="/src/shop/m/cart.js" time="0"><failure>cannot pay
Error: cannot pay
    at Object.pay (my src/cart.js:5:9)
    at Context.&#x3C;anonymous&#x3E; (m/cart.js:9:14)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
<testcase classname="" name="is slow" file="/src/shop/m/cart.js" time="0.051"><failure>Timeout of 50ms exceeded. For async tests and hooks, ensure &#x22;done()&#x22; is called; if returning a Promise, ensure it resolves. (/src/shop/m/cart.js)
Error: Timeout of 50ms exceeded. For async tests and hooks, ensure &#x22;done()&#x22; is called; if returning a Promise, ensure it resolves. (/src/shop/m/cart.js)
    at listOnTimeout (node:internal/timers:581:17)
    at process.processTimers (node:internal/timers:519:7)</failure></testcase>
</testsuite>
