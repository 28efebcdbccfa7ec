/** What every object inherits from. `null` understands these messages too. */
class Object {
  /** Sent to each new object once its fields have their values. Override it to finish setting up. */
  method initialize() { }

  /** Whether both are equal. Unless overridden, whether they are the same object. */
  method ==(other) native

  /** The opposite of `==`. */
  method !=(other) = !(self == other)

  /** Whether both are the very same object. Equal numbers are, and so are equal strings. */
  method ===(other) native

  /** The opposite of `===`. */
  method !==(other) = !(self === other)

  /** Another name for `==`. */
  method equals(other) = self == other

  /** A pair of the receiver and `other`. */
  method ->(other) = new Pair(x = self, y = other)

  /** A string that no other object answers. */
  method identity() native

  /** The qualified name of the receiver's class, or its own if it is a named object. */
  method className() native

  /** What the receiver is, in a few words: `"pepita"`, `"an Ave"`. */
  method kindName() native

  /** The receiver as text. Override it to choose how an object prints. */
  method toString() = self.kindName()

  /** The receiver as text when it is inside a collection or a failed assertion. */
  method printString() = self.toString()

  /** A brief text for the receiver. */
  method shortDescription() = self.toString()

  /** Throws a `DomainException` with that message, whose source is the receiver. */
  method error(aMessage) {
    throw new DomainException(message = aMessage, source = self)
  }

  /** Raises an error if `value` is `null`. `selector` names the message that received it. */
  method checkNotNull(value, selector) native

  /** Sent in place of a message that has no method. Throws `MessageNotUnderstoodException`. */
  method messageNotUnderstood(selector, arguments) {
    const arity = arguments.size()
    const text = self.generateDoesNotUnderstandMessage(self.toString(), selector, arity)
    throw primitive.notUnderstood(
      new MessageNotUnderstoodException(message = text),
      self,
      selector,
      arity
    )
  }

  /** The text of a `MessageNotUnderstoodException`. */
  method generateDoesNotUnderstandMessage(target, selector, arity) native
}

/** What a method without a result answers. Using it as a value is an error. */
object void { }

/** Two objects together, written `x -> y`. */
class Pair {
  const x
  const y

  /** The first object. */
  method x() = x

  /** The second object. */
  method y() = y

  /** The first object. */
  method key() = x

  /** The second object. */
  method value() = y

  /** Whether `other` has an equal `x()` and an equal `y()`. */
  override method ==(other) = other !== null && x == other.x() && y == other.y()

  /** Both objects around an arrow: `"1 -> 2"`. */
  override method toString() = x.toString() + " -> " + y.toString()
}

/** `true` and `false`. */
class Boolean {
  /** Whether both are true. Written as an operator, it skips `other` when the receiver is false. */
  method and(other) = if (self) other else false

  /** Another name for `and`. */
  method &&(other) = if (self) other else false

  /** Whether either is true. Written as an operator, it skips `other` when the receiver is true. */
  method or(other) = if (self) true else other

  /** Another name for `or`. */
  method ||(other) = if (self) true else other

  /** The opposite, also written `!b` and `not b`. */
  method negate() = if (self) false else true

  /** `"true"` or `"false"`. */
  override method toString() = if (self) "true" else "false"
}

/** A block of code to run later, written `{ a, b => a + b }`. */
class Closure {
  // The machine runs a closure by itself, so this body is reached only with the wrong count of arguments.
  /** Runs the block with those arguments, and answers its result. */
  method apply(arguments...) = self.messageNotUnderstood("apply", arguments)

  /** The block's source text. */
  override method toString() native
}
