<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="CartTest" file="/src/shop/php/CartTest.php" tests="6" assertions="4" errors="1" warnings="0" failures="2" skipped="1" time="0.003754">
    <testcase name="testAdd" class="CartTest" classname="CartTest" file="/src/shop/php/CartTest.php" line="3" assertions="1" time="0.002505"/>
    <testcase name="testTotal" class="CartTest" classname="CartTest" file="/src/shop/php/CartTest.php" line="4" assertions="1" time="0.000742">
      <failure type="PHPUnit\Framework\ExpectationFailedException">CartTest::testTotal
Failed asserting that 41 is identical to 42.

/src/shop/php/CartTest.php:4</failure>
    </testcase>
    <testcase name="testThrows" class="CartTest" classname="CartTest" file="/src/shop/php/CartTest.php" line="5" assertions="0" time="0.000244">
      <error type="RuntimeException">CartTest::testThrows
RuntimeException: boom

/src/shop/php/CartTest.php:5</error>
    </testcase>
    <testcase name="testCoupon" class="CartTest" classname="CartTest" file="/src/shop/php/CartTest.php" line="6" assertions="0" time="0.000222">
      <skipped/>
    </testcase>
    <testsuite name="CartTest::testTax" tests="2" assertions="2" errors="0" warnings="0" failures="1" skipped="0" time="0.000041">
      <testcase name="testTax with data set &quot;zero&quot;" class="CartTest" classname="CartTest" file="/src/shop/php/CartTest.php" line="8" assertions="1" time="0.000022"/>
      <testcase name="testTax with data set &quot;standard&quot;" class="CartTest" classname="CartTest" file="/src/shop/php/CartTest.php" line="8" assertions="1" time="0.000019">
        <failure type="PHPUnit\Framework\ExpectationFailedException">CartTest::testTax with data set "standard" (19, 20)
Failed asserting that 20 is identical to 19.

/src/shop/php/CartTest.php:8</failure>
      </testcase>
    </testsuite>
  </testsuite>
</testsuites>
