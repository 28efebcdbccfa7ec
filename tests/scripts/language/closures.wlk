// Closures and object literals capture by reference.

const counter = {
  var count = 0
  [{ count += 1 }, { count }]
}
const first = counter.apply()
const second = counter.apply()
first.first().apply()
first.first().apply()
first.last().apply()       // => 2
second.last().apply()      // => 0

({ a => { b => { c => a + b + c } } }).apply(1).apply(2).apply(3)   // => 6
({ x => 5 + x })                              // => { x => 5 + x }
({ a, others... => others }).apply(1, 2, 3)   // => [2, 3]
({ a, others... => others }).apply()          // throws: does not understand apply()
({ a => a }).apply(1, 2)                      // throws: does not understand apply(arg 0,arg 1)

object nested {
  var total = 0

  method returnLeavesOnlyTheClosure() {
    [1, 2].forEach { n =>
      if (n == 1) return 0
      total += n
    }
    return total
  }

  method factorial(n) {
    const step = { k => if (k == 0) 1 else k * step.apply(k - 1) }
    return step.apply(n)
  }

  method ahead() {
    const early = { late.apply() }
    const late = { 7 }
    return early.apply()
  }

  method beforeItsDeclaration() {
    const total = total + 1
    return total
  }

  method parameter(n) {
    { n += 1 }.apply()
    return n
  }

  method literal(step) {
    var calls = 0
    return object {
      const property double = step * 2
      method add() {
        calls += 1
        total += step
      }
      method calls() = calls
      method inner() = object { method all() = { [double, calls, total] }.apply() }
    }
  }
}
nested.returnLeavesOnlyTheClosure()   // => 2
nested.factorial(5)                   // => 120
nested.ahead()                        // => 7
nested.beforeItsDeclaration()         // => 3
nested.parameter(1)                   // => 2

const adder = nested.literal(10)
adder.add()
adder.calls()                         // => 1
adder.inner().all()                   // => [20, 1, 12]

class Box { const property content }
const boxed = { content => object inherits Box(content = content) {} }
boxed.apply(3).content()              // => 3

// A block may change the collection that it is going over.
const numbers = [1, 2, 3]
numbers.forEach { n => numbers.remove(n); numbers.add(n * 10) }
numbers                               // => [10, 20, 30]
