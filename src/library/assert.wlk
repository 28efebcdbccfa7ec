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
class OtherValueExpectedException inherits Exception { }

/** The checks that a test makes. Each throws `AssertionException` when it doesn't hold. */
object assert {
  /** Checks that the value is true. */
  method that(value) { assertions.that(value, null, null, null) }

  /** Checks that the value is false. */
  method notThat(value) { assertions.notThat(value, null, null, null) }

  /** Checks that `expected == actual`. */
  method equals(expected, actual) {
    if (expected != actual) {
      const wanted = "" + expected.printString()
      const found = "" + actual.printString()
      const text = "Expected <" + wanted + "> but found <" + found + ">"
      throw primitive.unequal(
        new AssertionException(message = text, expected = expected, actual = actual),
        wanted,
        found
      )
    }
  }

  /** Always fails: `assert.equals` takes two arguments. */
  override method equals(value) {
    assertions.fail(
      "assert.equals(expected, actual): missing second parameter",
      "a assert.equals(esperado, obtenido) le falta el segundo argumento"
    )
  }

  /** Checks that the two are not `==`. */
  method notEquals(one, another) {
    if (one == another) {
      const first = one.printString()
      const second = another.printString()
      assertions.fail(
        "Expected to be different, but <" + first + "> and <" + second + "> match",
        "se esperaban valores distintos, pero <" + first + "> y <" + second + "> son iguales"
      )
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
    if (thrown === null) assertions.fail(
      "Block " + block + " should have failed",
      "el bloque " + block + " tenía que lanzar una excepción, y no lanzó ninguna"
    )
    // The test passes, but more likely by a slip than by the exception that its author meant.
    const isMisspelt = thrown.className() == "wollok.lang.MessageNotUnderstoodException"
    if (isMisspelt or primitive.isFromBrokenCode(thrown)) primitive.report(thrown)
  }

  /** Checks that running the block throws no exception. */
  method doesNotThrowException(block) {
    const thrown = runtime.thrownBy(block)
    if (thrown !== null) assertions.fail(
      "Block " + block + " should not have failed with <" + thrown.message() + ">",
      "el bloque " + block + " no tenía que lanzar ninguna excepción, y lanzó <" +
        thrown.message() + ">"
    )
  }

  /** Checks that the block throws an exception with the class and the message of `expected`. */
  method throwsExceptionLike(expected, block) {
    const thrown = assertions.thrownBy(block, expected, "throwsExceptionLike")
    if (expected != thrown) assertions.fail(
      "The Exception expected was " + expected + " but got " + thrown,
      "se esperaba " + expected.className() + " con el mensaje indicado, pero se lanzó " +
        thrown.className() +
        " con <" + thrown.message() + ">"
    )
  }

  /** Checks that the block throws an exception with that message. */
  method throwsExceptionWithMessage(message, block) {
    const thrown = assertions.thrownBy(block, message, "throwsExceptionWithMessage")
    if (message != thrown.message()) assertions.fail(
      "The error message expected was " + message + " but got " + thrown.message(),
      "se esperaba el mensaje de error <" + message + ">, pero fue <" + thrown.message() + ">"
    )
  }

  /** Checks that the block throws an exception of exactly the class of `expected`. */
  method throwsExceptionWithType(expected, block) {
    const thrown = assertions.thrownBy(block, expected, "throwsExceptionWithType")
    if (expected.className() != thrown.className()) {
      assertions.fail(
        "The exception expected was " + expected.className() + " but got " + thrown.className(),
        "se esperaba la excepción " + expected.className() + ", pero se lanzó " + thrown.className()
      )
    }
  }

  /** Checks that the block throws an exception that meets the condition. */
  method throwsExceptionByComparing(block, condition) {
    const thrown = assertions.thrownBy(block, condition, "throwsExceptionByComparing")
    const meetsIt = if (condition.apply(thrown)) true else false
    if (!meetsIt) throw primitive.translated(
      new OtherValueExpectedException(message = "Expected other value", cause = thrown),
      "la excepción que se lanzó no cumple la condición"
    )
  }
}
