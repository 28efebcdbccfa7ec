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
      total = n
      return 0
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

// `times` and `forEach` with a literal block run as loops, and nothing shows it.
object loops {
  const property log = []

  method blocks() {
    const made = []
    3.times { n =>
      var own = n
      made.add({ own += 10; own })
    }
    made.first().apply()
    return made.map { block => block.apply() }
  }

  method over(source) {
    const seen = []
    source.forEach { each => seen.add(each) }
    return seen
  }

  method turns(count) {
    var total = 0
    count.times { n => total += n }
    return total
  }

  method guarded() {
    try {
      2.times { n =>
        try { if (n == 1) return n; log.add("body") } then always { log.add(n) }
      }
      log.add("after")
    } then always {
      log.add("outer")
    }
    return log
  }

  method times(block) = block.apply(7)
}
loops.blocks()                        // => [21, 12, 13]
loops.over(#{2, 1})                   // => [2, 1]
loops.over(3..1)                      // => [3, 2, 1]
loops.over(new Range(start = 1, end = 8, step = 3))   // => [1, 4, 7]
loops.over(object { method forEach(block) { block.apply("own") } })   // => ["own"]
loops.over([])                        // => []
loops.over(null)                      // throws: null does not understand forEach
loops.turns(0)                        // => 0
loops.turns(2.5)                      // => 3
loops.turns(-1)                       // throws: positive
loops.guarded()                       // => [1, "body", 2, "after", "outer"]
loops.times { n => n * 2 }            // => 14
