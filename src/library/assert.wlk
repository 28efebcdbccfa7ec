/** What a failed assertion throws. */
class AssertionException inherits Exception {
  const expected = null
  const actual = null

  /** The value that `assert.equals` expected, or `null`. */
  method expected() = expected

  /** The value that `assert.equals` found, or `null`. */
  method actual() = actual
}

/** What `assert.throwsExceptionByComparing` throws when the exception is not the one wanted. */
class OtherValueExpectedException inherits Exception {}

/** The checks that a test makes. Each throws `AssertionException` when it doesn't hold. */
object assert {
  /** Checks that the value is true. */
  method that(value) {
    if (value === null) refuse.nullArgument("that")
    if (!value) self.fail("Value was not true")
  }

  /** Checks that the value is false. */
  method notThat(value) {
    if (value === null) refuse.nullArgument("notThat")
    if (value) self.fail("Value was not false")
  }

  /** Checks that `expected == actual`. */
  method equals(expected, actual) {
    if (expected != actual) {
      const text = "Expected <" + expected.printString() + "> but found <" + actual.printString() + ">"
      throw new AssertionException(message = text, expected = expected, actual = actual)
    }
  }

  /** Always fails: `assert.equals` takes two arguments. */
  override method equals(value) {
    self.fail("assert.equals(expected, actual): missing second parameter")
  }

  /** Checks that the two are not `==`. */
  method notEquals(one, another) {
    if (one == another) {
      self.fail("Expected to be different, but <" + one.printString() + "> and <" + another.printString() + "> match")
    }
  }

  /** Fails with that message. */
  method fail(message) {
    if (message === null) refuse.nullArgument("fail")
    throw new AssertionException(message = message)
  }

  /** Checks that running the block throws an exception. */
  method throwsException(block) {
    if (block === null) refuse.nullBlock("throwsException")
    const thrown = runtime.thrownBy(block)
    if (thrown === null) self.fail("Block " + block + " should have failed")
    // The test passes, but more likely by a slip than by the exception that its author meant.
    const isMisspelt = thrown.className() == "wollok.lang.MessageNotUnderstoodException"
    if (isMisspelt or primitive.isFromBrokenCode(thrown)) primitive.report(thrown)
  }

  /** Checks that running the block throws no exception. */
  method doesNotThrowException(block) {
    const thrown = runtime.thrownBy(block)
    if (thrown !== null) self.fail("Block " + block + " should not have failed with <" + thrown.message() + ">")
  }

  /** Checks that the block throws an exception with the class and the message of `expected`. */
  method throwsExceptionLike(expected, block) {
    const thrown = assertions.thrownBy(block, expected, "throwsExceptionLike")
    if (expected != thrown) self.fail("The Exception expected was " + expected + " but got " + thrown)
  }

  /** Checks that the block throws an exception with that message. */
  method throwsExceptionWithMessage(message, block) {
    const thrown = assertions.thrownBy(block, message, "throwsExceptionWithMessage")
    if (message != thrown.message()) self.fail("The error message expected was " + message + " but got " + thrown.message())
  }

  /** Checks that the block throws an exception of exactly the class of `expected`. */
  method throwsExceptionWithType(expected, block) {
    const thrown = assertions.thrownBy(block, expected, "throwsExceptionWithType")
    if (expected.className() != thrown.className()) {
      self.fail("The exception expected was " + expected.className() + " but got " + thrown.className())
    }
  }

  /** Checks that the block throws an exception that meets the condition. */
  method throwsExceptionByComparing(block, condition) {
    const thrown = assertions.thrownBy(block, condition, "throwsExceptionByComparing")
    const meetsIt = if (condition.apply(thrown)) true else false
    if (!meetsIt) throw new OtherValueExpectedException(message = "Expected other value", cause = thrown)
  }
}
