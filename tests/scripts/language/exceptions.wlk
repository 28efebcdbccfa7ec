// `try`, `catch`, `then always`, and void.

class Mishap inherits DomainException {}

object attempts {
  const property steps = []

  method sort(block) =
    try block.apply()
    catch e : Mishap "mishap"
    catch e : DomainException "domain " + e.message()
    catch e e.className()

  method nested() {
    try {
      try {
        return "returned"
      } then always {
        steps.add("inner")
      }
    } then always {
      steps.add("outer")
    }
  }

  method overruled() {
    try { return 1 } then always { return 2 }
  }

  method rethrown() {
    try {
      self.error("first")
    } catch e {
      throw new Exception(message = "second", cause = e)
    } then always {
      steps.add("always")
    }
  }

  method kept() {
    var result = "before"
    try { result = [1, 1 / 0] } catch e { steps.add(result) }
    return result
  }

  method forever(n) = self.forever(n + 1) + 1
  method survive(local) = try self.forever(0) catch e : StackOverflowException local
  method nothing() {}
  method forgetful() { 1 + 1 }
  method passOn(other) = other.nothing()
}

attempts.sort { "fine" }                              // => "fine"
attempts.sort { throw new Mishap() }                  // => "mishap"
attempts.sort { attempts.error("no") }                // => "domain no"
attempts.sort { 1 / 0 }                               // => "wollok.lang.EvaluationError"
attempts.sort { throw 1 }                             // => "wollok.lang.EvaluationError"
(try 1 / 0 catch e e.message())                       // => null
(try 1 / 0 catch e : Mishap "caught")                 // throws: EvaluationError
(try 1 then always 2)                                 // => 1

attempts.nested()                                     // => "returned"
attempts.overruled()                                  // => 2
(try attempts.rethrown() catch e e.cause().message()) // => "first"
attempts.kept()                                       // => "before"
attempts.steps()                                      // => ["inner", "outer", "always", "before"]

attempts.forever(0)                                   // throws: StackOverflowException
attempts.survive("still here")                        // => "still here"

attempts.passOn(attempts)
attempts.forgetful() + 1                              // throws: `forgetful` gives no value
1 + attempts.passOn(attempts)                         // throws: `passOn` gives no value
([attempts.nothing()]).first() + 1                    // throws: EvaluationError
([1]).map { n => if (n > 0) n }                       // throws: the block gives no value
([1]).map { n => if (n > 0) n else { return 0 } }     // throws: the block gives no value
({ n => (if (n > 0) n) + 1 }).apply(0)                // throws: EvaluationError
({ x => x }).apply(void)                              // throws: EvaluationError
([1]).map { n => attempts.nothing() }                 // throws: the block gives no value
