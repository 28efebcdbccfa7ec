// Operators are messages, with a shortcut for numbers and booleans.

2 ** 3 ** 2                // => 64
2 * 7 % 4                  // => 6
(-7) % 3                   // => -1
7.5 % 2                    // => 1.5
1 / 3 * 3                  // => 0.99999
0.1 + 0.2                  // => 0.3
0.123456                   // => 0.12346
1 == 1.000001              // => true
10 ** 21                   // => 1e+21
(10 ** 21) % 7             // => 6
0 * -1                     // => 0
1 / 0                      // throws: EvaluationError
1 + "a"                    // throws: EvaluationError
1 < null                   // throws: EvaluationError
null + 1                   // throws: MessageNotUnderstoodException

const notANumber = (-8) ** 0.5
notANumber + 1             // => NaN
(if (notANumber < 1) "less" else if (notANumber >= 1) "more" else "neither")  // => "neither"

object strange {
  method +(other) = "plus " + other
  method -(other) = "minus " + other
  method >(other) = other == 3
  method &&(other) = "and " + other
  method negate() = "negated"
  method invert() = "inverted"
  override method ==(other) = other == 1
}

strange + 1                // => "plus 1"
strange - 1                // => "minus 1"
strange && 1               // => "and 1"
(!strange)                 // => "negated"
(-strange)                 // => "inverted"
strange != 1               // => false
1 == strange               // => false
(if (strange > 3) "yes" else "no")    // => "yes"
(if (strange != 2) "yes" else "no")   // => "yes"
(if (1) "yes" else "no")              // throws: EvaluationError

// Every comparison, with a number and with a variable, as a value and as a condition.
const compare = { a, b =>
  const taken = []
  if (a < b) taken.add("<")
  if (a <= b) taken.add("<=")
  if (a > b) taken.add(">")
  if (a >= b) taken.add(">=")
  if (a == b) taken.add("==")
  if (a != b) taken.add("!=")
  if (!(a < 2) && !(a > 2)) taken.add("two")
  if (a <= 1 || a >= 3) taken.add("other")
  assert.equals(taken.take(3), [a < b, a <= b, a > b, a >= b, a == b, a != b].fold([[], 0], { state, holds =>
    if (holds) state.first().add(["<", "<=", ">", ">=", "==", "!="].get(state.last()))
    [state.first(), state.last() + 1]
  }).first())
  taken.join(" ")
}
compare.apply(1, 2)        // => "< <= != other"
compare.apply(2, 2)        // => "<= >= == two"
compare.apply(3, 2)        // => "> >= != other"

// The second operand runs only if it is needed.
const three = 3
three < 0 && 1 / 0 > 0     // => false
three > 0 or 1 / 0 > 0     // => true
three > 0 && three         // => 3
null && true               // throws: MessageNotUnderstoodException

"a" === "a"                // => true
(1 + 1) === 2              // => true
([1] === [1])              // => false
null === null              // => true

object counter {
  method all() {
    var n = 10
    n += 5
    n -= 1
    n *= 3
    n /= 2
    n %= 8
    var seen = false
    seen ||= n == 5
    seen &&= n > 0
    return [n, seen]
  }

  // An operand keeps the value that it had, even if a later one assigns its variable.
  method order() {
    var n = 1
    return n + if (n == 1) { n = 10; n } else 0
  }
}
counter.all()              // => [5, true]
counter.order()            // => 11

// `get`, `put`, `getOrElse` and `add` have shortcuts too, which leave every other receiver its own meaning.
object shelf {
  method get(key) = "got " + key
  method put(key, value) = "put " + key + value
  method getOrElse(key, block) = block.apply()
  method add(element) = "added " + element
}
const prices = new Dictionary()
prices.put("pan", 1)
prices.put("p" + "an", 2)
prices.get("pan")                     // => 2
prices.getOrElse("pan", { 1 / 0 })    // => 2
prices.getOrElse("sal", { 0 })        // => 0
prices.put("pan", null)               // throws: EvaluationError
prices.size()                         // => 1
([5]).getOrElse(0, { 0 })             // throws: MessageNotUnderstoodException
([5]).get(-1)                         // throws: EvaluationError
([shelf.get(1), shelf.put(1, 2), shelf.getOrElse(1, { 3 }), shelf.add(4)])   // => ["got 1", "put 12", 3, "added 4"]

// A formula of literals gives what the same one of variables does, whichever of its steps has a shortcut.
object formulas {
  method literal(x) = [x % 7 * 0.37 + 1.99, x * 0.5 - 1, x / 3 + 2, (x * 31) % 200, x * 4 + 10, x / 0.01]
  method general(x, k) = [
    x % k.get(0) * k.get(1) + k.get(2), x * k.get(3) - k.get(4), x / k.get(5) + k.get(6),
    (x * k.get(7)) % k.get(8), x * k.get(9) + k.get(10), x / k.get(11)
  ]
  method agree(x) = self.literal(x) == self.general(x, [7, 0.37, 1.99, 0.5, 1, 3, 2, 31, 200, 4, 10, 0.01])
  method apart(x) {
    const product = x * 3
    const rest = product % 5
    const other = x + 1
    return [product, rest, other]
  }
}
const samples = [0, 13, -13, 0.00001, 2.5, 687194.76735, 687194.76736, 4294967295, 4294967296, 11258999068, 10 ** 17]
samples.filter { x => !formulas.agree(x) }   // => []
formulas.literal(13)                         // => [4.21, 5.5, 6.33333, 3, 62, 1300]
formulas.apart(4)                            // => [12, 2, 5]
object doubler {
  method *(other) = 2 * other
}
(doubler * 31) % 50                          // => 12
(4 / 0)                                      // throws: EvaluationError
