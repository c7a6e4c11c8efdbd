"""Browser tests of the HTML pages. As a package, they share one browser that closes after the last."""
