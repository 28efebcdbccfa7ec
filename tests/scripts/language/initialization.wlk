// When fields get their values.

object log {
  const property lines = []
  method note(line) {
    lines.add(line)
    return line
  }
  method take() {
    const taken = lines.copy()
    lines.clear()
    return taken
  }
}

class Lazy {
  const property first = log.note("first")
  var property second = log.note("second")
  override method initialize() { log.note("initialize") }
}

const lazy = new Lazy()
log.take()                 // => ["initialize"]
lazy.first()               // => "first"
lazy.first()               // => "first"
lazy.second("given")
lazy.second()              // => "given"
log.take()                 // => ["first"]

// An object literal and a named object read theirs at once, after `initialize`.
const literal = object inherits Lazy {}
log.take()                 // => ["initialize", "first", "second"]
object named inherits Lazy(second = log.note("other")) {}
log.take()                 // => ["initialize", "first", "other"]

class Tangled {
  const property a = c + b
  const property b = a
  const property c = b + 1
}
new Tangled(a = 7).c()     // => 8
new Tangled().a()          // throws: EvaluationError

// An initializer that was cut short runs again.
object supply { var property amount = 0 }
class Share { const property each = 12 / supply.amount() }
const share = new Share()
share.each()               // throws: EvaluationError
supply.amount(4)
share.each()               // => 3

object lock { const property opener = key }
object key { const property target = lock }
lock.opener().target() === lock   // => true

class Needy {
  const property given
  var property made
  override method initialize() { made = given * 2 }
}
new Needy(given = 2).made()   // => 4
new Needy()                   // throws: needs a value for `given`

describe "a describe" {
  const items = []
  var label

  method initialize() { label = "ready" }
  method add() { items.add(label) }

  test "has fields and methods" {
    self.add()
    supply.amount(99)
    assert.equals(["ready"], items)
  }

  test "is new for each test, and so is the world" {
    assert.equals([], items)
    assert.equals(4, supply.amount())
  }
}

// A variable may start from an `if` with no `else`, as long as it is used only when it got a value.
object basket {
  method heaviest(weights) {
    const most = if (not weights.isEmpty()) weights.max()
    return if (weights.isEmpty()) 0 else most
  }
  method twiceTheHeaviest(weights) {
    const most = if (not weights.isEmpty()) weights.max()
    return most * 2
  }
}
basket.heaviest([])           // => 0
basket.heaviest([2, 3])       // => 3
basket.twiceTheHeaviest([])   // throws: value
