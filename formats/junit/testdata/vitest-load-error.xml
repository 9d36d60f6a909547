<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="2" failures="1" errors="0" time="0.001302282">
    <testsuite name="bad.test.mjs" timestamp="2027-01-01T02:47:40.655Z" hostname="ci-host" tests="1" failures="1" errors="0" skipped="0" time="0">
        <testcase classname="bad.test.mjs" name="bad.test.mjs" time="0">
            <failure message="Cannot find module &apos;./missing.mjs&apos; imported from &apos;/src/shop/vitest/load/bad.test.mjs&apos;" type="Error">
Error: Cannot find module &apos;./missing.mjs&apos; imported from &apos;/src/shop/vitest/load/bad.test.mjs&apos;
 ❯ bad.test.mjs:1:1

⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯
Serialized Error: { code: &apos;ERR_MODULE_NOT_FOUND&apos; }
Caused by: Caused by: Error: Failed to load url ./missing.mjs (resolved id: ./missing.mjs) in /src/shop/vitest/load/bad.test.mjs. Does the file exist?
 ❯ loadAndTransform ../../node_modules/vite/dist/node/chunks/config.js:22907:33
            </failure>
        </testcase>
    </testsuite>
    <testsuite name="ok.test.mjs" timestamp="2027-01-01T02:47:40.664Z" hostname="ci-host" tests="1" failures="0" errors="0" skipped="0" time="0.001302282">
        <testcase classname="ok.test.mjs" name="fine" time="0.000540907">
        </testcase>
    </testsuite>
</testsuites>
