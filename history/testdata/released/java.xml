<testsuite name="shop.CartTest">
  <testcase classname="shop.CartTest" name="invoice" time="0.01"><failure type="org.opentest4j.AssertionFailedError" message="The invoice differs:&#10;row 0: the net price of the article was not rounded to whole cents before the tax was added to the total of the order&#10;row 1: the net price of the article was not rounded to whole cents before the tax was added to the total of the order&#10;row 2: the net price of the article was not rounded to whole cents before the tax was added to the total of the order&#10;row 3: the net price of the article was not rounded to whole cents before the tax was added to the total of the order&#10;row 4: the net price of the article was not rounded to whole cents before the tax was added to the total of the order&#10;row 5: the net price of the article was not rounded to whole cents before the tax was added to the total of the order&#10;row 6: the net price of the article was not rounded to whole cents before the tax was added to the total of the order&#10;row 7: the net price of the article was not rounded to whole cents before the tax was added to the total of the order&#10;row 8: the net price of the article was not rounded to whole cents before the tax was added to the total of the order">org.opentest4j.AssertionFailedError: The invoice differs:
row 0: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
row 1: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
row 2: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
row 3: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
row 4: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
row 5: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
row 6: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
row 7: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
row 8: the net price of the article was not rounded to whole cents before the tax was added to the total of the order
	at org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java:38)
	at shop.CartTest.invoice(CartTest.java:30)
</failure></testcase>
  <testcase classname="shop.CartTest" name="export" time="0.01"><error type="java.lang.IllegalStateException" message="cannot export">java.lang.IllegalStateException: cannot export
	at org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java:38)
	at shop.CartTest.export(CartTest.java:52)
Caused by: java.io.FileNotFoundException: fonts/serif.ttf
	at shop.Pdf.load(Pdf.java:12)
</error></testcase>
  <testcase classname="shop.CartTest" name="status" time="0.01"><failure type="org.opentest4j.AssertionFailedError" message="expected: &lt;200&gt; but was: &lt;503&gt;">org.opentest4j.AssertionFailedError: expected: &lt;200&gt; but was: &lt;503&gt;
	at org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java:38)
	at shop.CartTest.status(CartTest.java:41)
</failure></testcase>
  <testcase classname="shop.CartTest" name="wide" time="0.01"><failure type="org.opentest4j.AssertionFailedError" message="the queue still holds an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, ">org.opentest4j.AssertionFailedError: the queue still holds an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, an order that nobody has picked up, 
	at org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java:38)
	at shop.CartTest.wide(CartTest.java:63)
</failure></testcase>
  <testcase classname="shop.CartTest" name="login[db://me:hunter2@host]" time="0.01"><failure type="org.opentest4j.AssertionFailedError" message='refused {"client_secret": "hunter2hunter2"}'>org.opentest4j.AssertionFailedError: refused {"client_secret": "hunter2hunter2"}
	at org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java:38)
	at shop.CartTest.login[db://me:hunter2@host](CartTest.java:70)
</failure></testcase>
</testsuite>
