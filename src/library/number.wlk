/** Whole and decimal numbers. Every result is rounded to five decimals. */
class Number {
  /** The sum. */
  method +(other) native

  /** The difference. */
  method -(other) native

  /** The product. */
  method *(other) native

  /** The quotient. Dividing by zero is an error. */
  method /(other) native

  /** The remainder of the division, with the receiver's sign: `-7 % 3` is -1. */
  method %(other) native

  /** The receiver raised to that power. */
  method **(exponent) native

  /** Whether the receiver is less than `other`. */
  method <(other) native

  /** Whether the receiver is at most `other`. */
  method <=(other) native

  /** Whether the receiver is greater than `other`. */
  method >(other) native

  /** Whether the receiver is at least `other`. */
  method >=(other) native

  /** The range of whole numbers from the receiver to `end`, both included. */
  method ..(end) {
    if (end === null) refuse.nullArgument("..")
    return new Range(start = self, end = end)
  }

  /** The quotient without its decimals: `(-7).div(2)` is -3. */
  method div(divisor) native

  /** Another name for `%`. */
  method rem(divisor) = self % divisor

  /** The receiver with the opposite sign, also written `-n`. */
  method invert() native

  /** The receiver itself, also written `+n`. */
  method plus() = self

  /** The receiver without its sign. */
  method abs() native

  /** The receiver times itself. */
  method square() = self * self

  /** The number whose square is the receiver. */
  method squareRoot() native

  /** The greater of the two. */
  method max(other) native

  /** The lesser of the two. */
  method min(other) native

  /** Whether the receiver is from `low` to `high`, both included. */
  method between(low, high) = self >= low && self <= high

  /** The number between both limits that is nearest to the receiver. */
  method limitBetween(aLimit, anotherLimit) {
    if (aLimit === null || anotherLimit === null) refuse.nullArgument("limitBetween")
    return if (aLimit <= anotherLimit) aLimit.max(self).min(anotherLimit)
      else anotherLimit.max(self).min(aLimit)
  }

  /** The nearest whole number. A half goes up: `(-2.5).round()` is -2. */
  method round() native

  /** The greatest whole number that is not above the receiver. */
  method floor() native

  /** The least whole number that is not below the receiver. */
  method ceil() native

  /** Another name for `ceil`. */
  method roundUp() = self.ceil()

  /** The least number with that many decimals that is not below the receiver. */
  method roundUp(decimals) native

  /** Another name for `floor`. */
  method roundDown() = self.floor()

  /** The greatest number with that many decimals that is not above the receiver. */
  method roundDown(decimals) native

  /** The receiver with only that many decimals, the rest cut off. */
  method truncate(decimals) native

  /** The receiver without its decimals. */
  method coerceToInteger() native

  /** The receiver without its decimals. A negative receiver is an error. */
  method coerceToPositiveInteger() native

  /** Whether the receiver has no decimals. */
  method isInteger() native

  /** Whether the receiver is a multiple of two. */
  method even() native

  /** Whether the receiver is whole and not a multiple of two. */
  method odd() native

  /** Whether the receiver's whole part has exactly two divisors. */
  method isPrime() native

  /** The greatest common divisor. */
  method gcd(other) native

  /** The least common multiple. */
  method lcm(other) {
    const divisor = self.gcd(other)
    return self * (other / divisor)
  }

  /** How many digits the receiver is written with, decimals included. */
  method digits() = self.abs().toString().length() - (if (self.isInteger()) 0 else 1)

  /** A random number, with decimals, between the receiver and `limit`. */
  method randomUpTo(limit) native

  /** Runs the block that many times, with 1, 2, 3… as its argument. */
  method times(block) {
    if (block === null) refuse.nullBlock("times")
    if (self < 0) refuse.domainError(
      self, "times requires a positive integer number",
      "`times` necesita un número entero que no sea negativo"
    )
    var turn = 1
    inline.loop({ turn <= self }, {
      block.apply(turn)
      turn += 1
    })
  }

  /** The receiver in digits. */
  override method toString() native

  /** Another name for `toString`. */
  method stringValue() = self.toString()
}
