// What `lint` refuses, and what it does under --skipValidations.

object careless {
  var total = 2
  const size = 1

  method guard() {
    [1, 2].forEach { n =>
      if (n == 1) return 0
      total += n
    }
    return total
  }

  method beforeItsDeclaration() {
    const total = total + 1
    return total
  }

  method parameter(n) {
    { n += 1 }.apply()
    return n
  }

  method grow() { size = 2 }
  method nothing() {}
}
careless.guard()                            // => 4
careless.beforeItsDeclaration()             // => 5
careless.parameter(1)                       // => 2
careless.grow()                             // throws: constant
([careless.nothing(), 1]).size()            // => 2
([1]).map { n => if (n > 0) return n }      // => [1]

// A mixin reaches a field that only its class declares.
mixin Doubling {
  method double() = steps * 2
  method path() = super()
}
class Walker { const steps = 3 }
(object inherits Doubling and Walker {}).double()   // => 6
(object inherits Doubling and Walker {}).path()     // throws: does not understand path()

// An `if` with no `else` may be an argument, though not a receiver.
({ unused => 1 }).apply(if (false) 2)               // => 1
(if (false) 2) == null                              // throws: EvaluationError
