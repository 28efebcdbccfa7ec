// What only the machine can do. The compiler adds `primitive.isVoid(expression)`, `inline.each` and `inline.loop`.
object primitive {
  // Raises an EvaluationError. The program can't read these words; the tool shows them.
  method fail(english, spanish) native

  // Has the tool show an exception that the program survives.
  method report(exception) native

  // Keeps with the exception what the tool needs for its hints.
  method notUnderstood(exception, receiver, selector, arity) native

  method isFromBrokenCode(exception) native
  method understands(anObject, selector, arity) native
  method isInstanceOf(anObject, sample) native
  method sameClass(one, another) native
}
