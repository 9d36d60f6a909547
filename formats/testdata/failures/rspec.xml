<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="rspec" tests="3" skipped="0" failures="3" errors="0" time="0.015331" timestamp="2027-01-02T10:18:29+00:00" hostname="ci-host">
<testcase classname="spec.cart_spec" name="cart compares" file="./spec/cart_spec.rb" time="0.010363"><failure message="
expected: {:a=&gt;1, :b=&gt;3}
     got: {:a=&gt;1, :b=&gt;2}

(compared using ==)

Diff:
@@ -1,3 +1,3 @@
 :a =&gt; 1,
-:b =&gt; 3,
+:b =&gt; 2,
" type="RSpec::Expectations::ExpectationNotMetError">Failure/Error: it(&quot;compares&quot;) { expect({a: 1, b: 2}).to eq({a: 1, b: 3}) }

  expected: {:a=&gt;1, :b=&gt;3}
       got: {:a=&gt;1, :b=&gt;2}

  (compared using ==)

  Diff:
  @@ -1,3 +1,3 @@
   :a =&gt; 1,
  -:b =&gt; 3,
  +:b =&gt; 2,
./spec/cart_spec.rb:2:in `block (2 levels) in &lt;top (required)&gt;&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="cart has a cause" file="./spec/cart_spec.rb" time="0.000062"><failure message="bad price" type="IOError">Failure/Error: raise IOError, &quot;bad price&quot;

IOError:
  bad price
./spec/cart_spec.rb:6:in `rescue in block (2 levels) in &lt;top (required)&gt;&apos;
./spec/cart_spec.rb:4:in `block (2 levels) in &lt;top (required)&gt;&apos;
------------------
--- Caused by: ---
ArgumentError:
  invalid value for Integer(): &quot;x&quot;
  ./spec/cart_spec.rb:4:in `Integer&apos;</failure></testcase>
<testcase classname="spec.cart_spec" name="cart several" file="./spec/cart_spec.rb" time="0.003805"><failure message="RSpec::Expectations::MultipleExpectationsNotMetError" type="RSpec::Expectations::MultipleExpectationsNotMetError">
</failure></testcase>
</testsuite>
