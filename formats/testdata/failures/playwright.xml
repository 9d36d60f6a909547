<testsuites id="" name="" tests="3" failures="2" skipped="0" errors="1" time="10.19894">
<testsuite name="cart.spec.js" timestamp="2027-01-02T10:17:52.213Z" hostname="" tests="3" failures="2" skipped="0" time="6.554" errors="1">
<testcase name="compares" classname="cart.spec.js" time="0.02">
<system-out>
<![CDATA[printed noise

[[ATTACHMENT|js/test-results/cart-compares/error-context.md]]
printed noise

[[ATTACHMENT|js/test-results/cart-compares-retry1/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toEqual(expected) // deep equality" type="expect.toEqual">
<![CDATA[  cart.spec.js:2:1 › compares ──────────────────────────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    - Expected  - 1
    + Received  + 1

      Object {
        "a": 1,
    -   "b": 3,
    +   "b": 2,
      }

      2 | test("compares", async () => {
      3 |   console.log("printed noise");
    > 4 |   expect.soft({ a: 1, b: 2 }).toEqual({ a: 1, b: 3 });
        |                               ^
      5 |   expect(1).toBe(2);
      6 | });
      7 | test("has text", async ({ page }) => {
        at /src/shop/p/cart.spec.js:4:31

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      3 |   console.log("printed noise");
      4 |   expect.soft({ a: 1, b: 2 }).toEqual({ a: 1, b: 3 });
    > 5 |   expect(1).toBe(2);
        |             ^
      6 | });
      7 | test("has text", async ({ page }) => {
      8 |   await page.setContent("<h1>Till</h1>");
        at /src/shop/p/cart.spec.js:5:13

    Error Context: ../test-results/cart-compares/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(received).toEqual(expected) // deep equality

    - Expected  - 1
    + Received  + 1

      Object {
        "a": 1,
    -   "b": 3,
    +   "b": 2,
      }

      2 | test("compares", async () => {
      3 |   console.log("printed noise");
    > 4 |   expect.soft({ a: 1, b: 2 }).toEqual({ a: 1, b: 3 });
        |                               ^
      5 |   expect(1).toBe(2);
      6 | });
      7 | test("has text", async ({ page }) => {
        at /src/shop/p/cart.spec.js:4:31

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      3 |   console.log("printed noise");
      4 |   expect.soft({ a: 1, b: 2 }).toEqual({ a: 1, b: 3 });
    > 5 |   expect(1).toBe(2);
        |             ^
      6 | });
      7 | test("has text", async ({ page }) => {
      8 |   await page.setContent("<h1>Till</h1>");
        at /src/shop/p/cart.spec.js:5:13

    Error Context: ../test-results/cart-compares-retry1/error-context.md
]]>
</failure>
</testcase>
<testcase name="has text" classname="cart.spec.js" time="1.416">
<system-out>
<![CDATA[
[[ATTACHMENT|js/test-results/cart-has-text/test-failed-1.png]]

[[ATTACHMENT|js/test-results/cart-has-text/error-context.md]]

[[ATTACHMENT|js/test-results/cart-has-text-retry1/test-failed-1.png]]

[[ATTACHMENT|js/test-results/cart-has-text-retry1/error-context.md]]
]]>
</system-out>
<failure message="expect(locator).toHaveText(expected) failed" type="expect.toHaveText">
<![CDATA[  cart.spec.js:7:1 › has text ──────────────────────────────────────────────────────────────────────

    Error: expect(locator).toHaveText(expected) failed

    Locator:  locator('h1')
    Expected: "Cart"
    Received: "Till"
    Timeout:  400ms

    Call log:
      - Expect "toHaveText" locator('h1') with timeout 400ms
      - waiting for locator('h1')
        7 × locator resolved to <h1>Till</h1>
          - unexpected value "Till"


       7 | test("has text", async ({ page }) => {
       8 |   await page.setContent("<h1>Till</h1>");
    >  9 |   await expect(page.locator("h1")).toHaveText("Cart", { timeout: 400 });
         |                                    ^
      10 | });
      11 | test("clicks", async ({ page }) => {
      12 |   test.setTimeout(2500);
        at /src/shop/p/cart.spec.js:9:36

    attachment #1: screenshot (image/png) ──────────────────────────────────────────────────────────
    ../test-results/cart-has-text/test-failed-1.png
    ────────────────────────────────────────────────────────────────────────────────────────────────

    Error Context: ../test-results/cart-has-text/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Error: expect(locator).toHaveText(expected) failed

    Locator:  locator('h1')
    Expected: "Cart"
    Received: "Till"
    Timeout:  400ms

    Call log:
      - Expect "toHaveText" locator('h1') with timeout 400ms
      - waiting for locator('h1')
        8 × locator resolved to <h1>Till</h1>
          - unexpected value "Till"


       7 | test("has text", async ({ page }) => {
       8 |   await page.setContent("<h1>Till</h1>");
    >  9 |   await expect(page.locator("h1")).toHaveText("Cart", { timeout: 400 });
         |                                    ^
      10 | });
      11 | test("clicks", async ({ page }) => {
      12 |   test.setTimeout(2500);
        at /src/shop/p/cart.spec.js:9:36

    attachment #1: screenshot (image/png) ──────────────────────────────────────────────────────────
    ../test-results/cart-has-text-retry1/test-failed-1.png
    ────────────────────────────────────────────────────────────────────────────────────────────────

    Error Context: ../test-results/cart-has-text-retry1/error-context.md
]]>
</failure>
</testcase>
<testcase name="clicks" classname="cart.spec.js" time="5.118">
<system-out>
<![CDATA[
[[ATTACHMENT|js/test-results/cart-clicks/test-failed-1.png]]

[[ATTACHMENT|js/test-results/cart-clicks/error-context.md]]

[[ATTACHMENT|js/test-results/cart-clicks-retry1/test-failed-1.png]]

[[ATTACHMENT|js/test-results/cart-clicks-retry1/error-context.md]]
]]>
</system-out>
<error message="Test timeout of 2500ms exceeded." type="Error">
<![CDATA[  cart.spec.js:11:1 › clicks ───────────────────────────────────────────────────────────────────────

    Test timeout of 2500ms exceeded.

    Error: locator.click: Test timeout of 2500ms exceeded.
    Browser logs:

    <launching> /usr/bin/chromium --headless
    <launched> pid=20590
    [pid=20590][err] /usr/bin/chromium: 9: [: 25273532416: unexpected operator
    Call log:
      - waiting for getByRole('button')
        - locator resolved to <button disabled>Pay</button>
      - attempting click action
        2 × waiting for element to be visible, enabled and stable
          - element is not enabled
        - retrying click action
        - waiting 20ms
        2 × waiting for element to be visible, enabled and stable
          - element is not enabled
        - retrying click action
          - waiting 100ms
        4 × waiting for element to be visible, enabled and stable
          - element is not enabled
        - retrying click action
          - waiting 500ms
        - waiting for element to be visible, enabled and stable


      12 |   test.setTimeout(2500);
      13 |   await page.setContent("<button disabled>Pay</button>");
    > 14 |   await page.getByRole("button").click();
         |                                  ^
      15 | });
      16 |
        at /src/shop/p/cart.spec.js:14:34

    attachment #1: screenshot (image/png) ──────────────────────────────────────────────────────────
    ../test-results/cart-clicks/test-failed-1.png
    ────────────────────────────────────────────────────────────────────────────────────────────────

    Error Context: ../test-results/cart-clicks/error-context.md

    Retry #1 ───────────────────────────────────────────────────────────────────────────────────────

    Test timeout of 2500ms exceeded.

    attachment #1: screenshot (image/png) ──────────────────────────────────────────────────────────
    ../test-results/cart-clicks-retry1/test-failed-1.png
    ────────────────────────────────────────────────────────────────────────────────────────────────

    Error Context: ../test-results/cart-clicks-retry1/error-context.md
]]>
</error>
</testcase>
</testsuite>
</testsuites>