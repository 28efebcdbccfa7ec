// Classes, mixins, `super` and the search for a method.

class Base {
  var property steps = 0
  method path() = "Base"
  method walk() { steps += 1 }
  method kind()
  method label() = "a " + self.kind()
}
mixin Shared { method path() = "Shared " + super() }
mixin Left inherits Shared { override method path() = "Left " + super() }
mixin Right inherits Shared {
  var turns = 2
  override method path() = "Right " + super()
  method turns() = turns + self.steps()
  method steps()
}
class Walker inherits Left and Right and Base(steps = 10) {
  override method path() = "Walker " + super()
  override method walk() { 2.times { i => 3.times { j => super() } } }
  override method kind() = "walker"
  override method steps() = super() * 100
}

const walker = new Walker()
walker.path()              // => "Walker Left Right Shared Base"
walker.label()             // => "a walker"
walker.walk()
walker.steps()             // => 1600
walker.turns()             // => 1602
walker                     // => a Walker

// The same mixin has its fields elsewhere in another class.
class Other {
  const property padding = [1, 2, 3]
  const property steps = 1
  method path() = "Other"
}
(object inherits Right and Other {}).turns()   // => 3

new Base()                 // throws: abstract
new Left()                 // throws: not a class
new Walker(legs = 2)       // throws: no attribute called `legs`

object overloaded {
  method take() = "none"
  method take(one) = "one"
  method take(one, two, others...) = others
}
overloaded.take()          // => "none"
overloaded.take(1)         // => "one"
overloaded.take(1, 2)      // => []
overloaded.take(1, 2, 3, 4)   // => [3, 4]

object echo {
  override method messageNotUnderstood(name, arguments) = name + arguments
}
echo.anything(1, 2)        // => "anything[1, 2]"
echo.nothing()             // => "nothing[]"
walker.fly(1, "high")      // throws: a Walker does not understand fly(arg 0,arg 1)
null.fly()                 // throws: null does not understand fly()

class Fixed { const property size = 1 }
new Fixed().size(2)        // throws: MessageNotUnderstoodException

package birds {
  class Bird { method sing() = "pío" }
  object pepita inherits Bird {}
}
new birds.Bird().sing()    // => "pío"
birds.pepita.sing()        // => "pío"

// A named object after `inherits` brings nothing.
object mold {
  var property size = 1
  override method toString() = "the mold"
}
object cast inherits mold { var property size = 2 }
cast.size()     // => 2
cast.toString() // => "cast"

// A local may start from a `super` that answers nothing.
class Stepper { method step() {} }
class Walker inherits Stepper {
  override method step() {
    const nothing = super()
    return "stepped"
  }
}
new Walker().step() // => "stepped"
