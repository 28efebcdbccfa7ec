// What only the machine can do. The compiler adds `primitive.isVoid(expression)`, `inline.each` and `inline.loop`.
object primitive {
  // Raises an EvaluationError. The program can't read these words; the tool shows them.
  method fail(english, spanish) native

  // Has the tool show an exception that the program survives.
  method report(exception) native

  // Raises the EvaluationError of a message that was given null for its block.
  method nullBlock(selector) native

  // Each of these answers the exception, and keeps with it what the tool needs to explain it.
  method notUnderstood(exception, receiver, selector, arity) native
  method emptyCollection(exception) native
  method noMatch(exception) native
  method noKey(exception, key) native
  method unequal(exception, printedExpected, printedActual) native
  method untrue(exception, wanted, offset, left, right) native
  method translated(exception, spanish) native

  // What `kindName` would answer in Spanish.
  method spanishKindName(anObject) native

  method isFromBrokenCode(exception) native
  method understands(anObject, selector, arity) native
  method isInstanceOf(anObject, sample) native
  method sameClass(one, another) native
}
