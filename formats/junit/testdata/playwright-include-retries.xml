<testsuites id="" name="" tests="7" failures="1" skipped="2" errors="1" time="3.6215129999999998">
<testsuite name="cart.spec.js" timestamp="2027-01-01T02:47:52.543Z" hostname="" tests="7" failures="1" skipped="2" time="0.042" errors="1">
<testcase name="cart › adds an item" classname="cart.spec.js" time="0.001">
</testcase>
<testcase name="cart › totals" classname="cart.spec.js" time="0.006">
<system-out>
<![CDATA[
[[ATTACHMENT|../../../js/test-results/cart-cart-totals/error-context.md]]
]]>
</system-out>
<rerunFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.008">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 42
Received: 41
    at /src/shop/pw/basic/cart.spec.js:3:67]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../../../js/test-results/cart-cart-totals-retry1/error-context.md]]
]]>
</system-out>
</rerunFailure>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  cart.spec.js:3:35 › cart › totals ────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 42
    Received: 41

      1 | const {test,expect}=require('@playwright/test');
      2 | test.describe('cart', () => {
    > 3 |   test('adds an item', () => {}); test('totals', () => expect(41).toBe(42)); test('throws', () => { null.x; });
        |                                                                   ^
      4 |   test.skip('coupon', () => {}); test.fixme('gift wrap', () => {});
      5 |   test('known bug', () => { test.fail(); expect(1).toBe(2); });
      6 |   test('flaky', ({}, i) => expect(i.retry).toBe(1));
        at /src/shop/pw/basic/cart.spec.js:3:67

    Error Context: ../../test-results/cart-cart-totals/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 42
    Received: 41

      1 | const {test,expect}=require('@playwright/test');
      2 | test.describe('cart', () => {
    > 3 |   test('adds an item', () => {}); test('totals', () => expect(41).toBe(42)); test('throws', () => { null.x; });
        |                                                                   ^
      4 |   test.skip('coupon', () => {}); test.fixme('gift wrap', () => {});
      5 |   test('known bug', () => { test.fail(); expect(1).toBe(2); });
      6 |   test('flaky', ({}, i) => expect(i.retry).toBe(1));
        at /src/shop/pw/basic/cart.spec.js:3:67

    Error Context: ../../test-results/cart-cart-totals-retry1/error-context.md
]]>
</failure>
</testcase>
<testcase name="cart › throws" classname="cart.spec.js" time="0.003">
<system-out>
<![CDATA[
[[ATTACHMENT|../../../js/test-results/cart-cart-throws/error-context.md]]
]]>
</system-out>
<rerunError message="Cannot read properties of null (reading &apos;x&apos;)" type="TypeError" time="0.003">
<stackTrace>
<![CDATA[TypeError: Cannot read properties of null (reading 'x')
    at /src/shop/pw/basic/cart.spec.js:3:106]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../../../js/test-results/cart-cart-throws-retry1/error-context.md]]
]]>
</system-out>
</rerunError>
<error message="Cannot read properties of null (reading &apos;x&apos;)" type="TypeError">
<![CDATA[  cart.spec.js:3:78 › cart › throws ────────────────────────────────────────────────────────────────

    TypeError: Cannot read properties of null (reading 'x')

      1 | const {test,expect}=require('@playwright/test');
      2 | test.describe('cart', () => {
    > 3 |   test('adds an item', () => {}); test('totals', () => expect(41).toBe(42)); test('throws', () => { null.x; });
        |                                                                                                          ^
      4 |   test.skip('coupon', () => {}); test.fixme('gift wrap', () => {});
      5 |   test('known bug', () => { test.fail(); expect(1).toBe(2); });
      6 |   test('flaky', ({}, i) => expect(i.retry).toBe(1));
        at /src/shop/pw/basic/cart.spec.js:3:106

    Error Context: ../../test-results/cart-cart-throws/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    TypeError: Cannot read properties of null (reading 'x')

      1 | const {test,expect}=require('@playwright/test');
      2 | test.describe('cart', () => {
    > 3 |   test('adds an item', () => {}); test('totals', () => expect(41).toBe(42)); test('throws', () => { null.x; });
        |                                                                                                          ^
      4 |   test.skip('coupon', () => {}); test.fixme('gift wrap', () => {});
      5 |   test('known bug', () => { test.fail(); expect(1).toBe(2); });
      6 |   test('flaky', ({}, i) => expect(i.retry).toBe(1));
        at /src/shop/pw/basic/cart.spec.js:3:106

    Error Context: ../../test-results/cart-cart-throws-retry1/error-context.md
]]>
</error>
</testcase>
<testcase name="cart › coupon" classname="cart.spec.js">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="cart › gift wrap" classname="cart.spec.js">
<properties>
<property name="fixme" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
<testcase name="cart › known bug" classname="cart.spec.js" time="0.007">
<properties>
<property name="fail" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|../../../js/test-results/cart-cart-known-bug/error-context.md]]
]]>
</system-out>
</testcase>
<testcase name="cart › flaky" classname="cart.spec.js" time="0.01">
<flakyFailure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe" time="0.004">
<stackTrace>
<![CDATA[Error: expect(received).toBe(expected) // Object.is equality

Expected: 1
Received: 0
    at /src/shop/pw/basic/cart.spec.js:6:44]]>
</stackTrace>
<system-out>
<![CDATA[
[[ATTACHMENT|../../../js/test-results/cart-cart-flaky/error-context.md]]
]]>
</system-out>
</flakyFailure>
</testcase>
</testsuite>
</testsuites>