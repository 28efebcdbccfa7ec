// Assertions, and the exceptions that they look at.

class NoFunds inherits DomainException { }

object bank {
  method withdraw() { throw new NoFunds(message = "no funds", source = self) }
  method caught(block) = try {
    block.apply()
    null
  } catch exception : Exception {
    exception
  }
  method complaint(block) = self.caught(block).message()
}

bank.complaint { assert.that(false) } // => "Value was not true"
bank.complaint { assert.notThat(true) } // => "Value was not false"
bank.complaint { assert.equals([1], "a") } // => "Expected <[a List (1)]> but found <"a">"
bank.complaint { assert.equals(1) } // => "assert.equals(expected, actual): missing second parameter"
bank.complaint { assert.notEquals("a", "a") } // => "Expected to be different, but <"a"> and <"a"> match"
bank.complaint { assert.fail("on purpose") } // => "on purpose"
bank.complaint { assert.throwsException { 1 } } // => "Block { 1 } should have failed"
bank.complaint { assert.doesNotThrowException { bank.withdraw() } } // => "Block { bank.withdraw() } should not have failed with <no funds>"
bank.complaint { assert.throwsExceptionLike(new NoFunds(), { 1 }) } // => "Should have thrown an exception"
bank.complaint { assert.throwsExceptionLike(new NoFunds(message = "other"), { bank.withdraw() }) } // => "The Exception expected was a NoFunds but got a NoFunds"
bank.complaint { assert.throwsExceptionWithMessage("other", { bank.withdraw() }) } // => "The error message expected was other but got no funds"
bank.complaint { assert.throwsExceptionWithType(new DomainException(), { 1 / 0 }) } // => "The exception expected was wollok.lang.DomainException but got wollok.lang.EvaluationError"
bank.caught { assert.throwsExceptionByComparing({ bank.withdraw() }, { exception => false }) } // => an OtherValueExpectedException
bank.caught { assert.that(null) } // => an EvaluationError

bank.caught { assert.throwsExceptionLike(new NoFunds(message = "no funds"), { bank.withdraw() }) } // => null
bank.caught { assert.throwsExceptionWithMessage("no funds", { bank.withdraw() }) } // => null
bank.caught { assert.throwsExceptionWithType(new NoFunds(), { bank.withdraw() }) } // => null
bank.caught {
  assert.throwsExceptionByComparing({ bank.withdraw() }, { exception =>
    exception.source() === bank
  })
} // => null

[bank.caught { 1 / 0 }, bank.complaint { 1 / 0 }] // => [an EvaluationError, null]
[
  new Exception(message = "a") == new Exception(message = "a"),
  new Exception(message = "a") == new NoFunds(message = "a")
] // => [true, false]
bank.caught { bank.withdraw() }
  .getStackTrace()
  .first()
  .contextDescription()
  .endsWith("bank.withdraw()") // => true
bank.caught { bank.withdraw() }.getFullStackTrace().first().location().endsWith(".wlk:6") // => true
new Exception(
  message = "a",
  cause = new Exception()
).getStackTraceAsString().split("\n").filter { line => !line.contains("at ") } // => ["wollok.lang.Exception: a", "Caused by: wollok.lang.Exception", ""]
