<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="1" failures="0" errors="1" time="0.319">
  <testsuite name="undefined" errors="0" failures="0" skipped="0" timestamp="2027-01-01T02:47:37" time="0.235" tests="1">
    <testcase classname=" fine" name=" fine" time="0">
    </testcase>
  </testsuite>
  <testsuite name="jest/load/bad.test.js" errors="1" failures="0" skipped="0" timestamp="1970-01-01T00:00:00" time="0" tests="0">
    <testcase classname="Test suite failed to run" name="jest/load/bad.test.js" time="0">
      <error>  ● Test suite failed to run

    Cannot find module &apos;./missing&apos; from &apos;bad.test.js&apos;

    &gt; 1 | require(&apos;./missing&apos;); test(&apos;never runs&apos;, () =&gt; {});
        |                     ^
      2 |

      at Resolver._throwModNotFoundError (../../node_modules/jest-resolve/build/resolver.js:427:11)
      at Object.&lt;anonymous&gt; (bad.test.js:1:21)
</error>
    </testcase>
    <testcase classname="Test suite failed to run" name="jest/load/bad.test.js" time="0">
      <failure>{&quot;code&quot;:&quot;MODULE_NOT_FOUND&quot;,&quot;hint&quot;:&quot;&quot;,&quot;requireStack&quot;:[&quot;/src/shop/jest/load/bad.test.js&quot;],&quot;siblingWithSimilarExtensionFound&quot;:false,&quot;moduleName&quot;:&quot;./missing&quot;,&quot;_originalMessage&quot;:&quot;Cannot find module &apos;./missing&apos; from &apos;bad.test.js&apos;&quot;}</failure>
    </testcase>
  </testsuite>
</testsuites>