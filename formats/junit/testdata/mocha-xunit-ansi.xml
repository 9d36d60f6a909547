<testsuite name="Mocha Tests" tests="2" failures="0" errors="1" skipped="0" timestamp="Fri, 01 Jan 2027 02:52:33 GMT" time="0.002">
<testcase classname="cli" name="plain" file="/src/shop/mocha/ansi.js" time="0"/>
<testcase classname="cli" name="coloured message" file="/src/shop/mocha/ansi.js" time="0"><failure>&#x1B;[31mexpected 42&#x1B;[39m
Error: &#x1B;[31mexpected 42&#x1B;[39m
    at Context.&#x3C;anonymous&#x3E; (mocha/ansi.js:1:85)
    at process.processImmediate (node:internal/timers:483:21)</failure></testcase>
</testsuite>
