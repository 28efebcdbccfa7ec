// Where the library answers otherwise than the official tool, on purpose.
import wollok.mirror.*

class Coin {
  const property cents
  override method ==(other) = cents == other.cents()
}

// A collection of the user's own needs nothing but `fold`.
class Digits inherits Collection {
  override method fold(initial, block) = [4, 0, 7].fold(initial, block)
}

// Rounding goes by the decimals that one sees.
[1.1.roundUp(2), 0.07.roundUp(2), 4.35.roundDown(2), 0.29.roundDown(2), 1.5.roundUp(400)] // => [1.1, 0.07, 4.35, 0.29, 1.5]
new Range(start = 1, end = 2, step = 0.1).asList().last()                                 // => 2

// Any key works, keys keep their order, `==` ignores it, and `forEach` doesn't visit what its block adds.
const ages = new Dictionary()
const others = new Dictionary()
["José", "Ana", 10, 9].forEach { key => ages.put(key, 20) }
ages.keys().reverse().forEach { key => others.put(key, 20) }
ages.keys()    // => ["José", "Ana", 10, 9]
ages == others // => true
ages.forEach { key, age => ages.put(key + key, age) }
ages.size() // => 8

// `remove` takes the very object, or else the first equal one.
const nickel = new Coin(cents = 5)
const coins = [1, new Coin(cents = 5), new Coin(cents = 10), nickel]
coins.remove(nickel)
coins.last().cents() // => 10
coins.remove(nickel)
coins.remove(new Coin(cents = 99))
coins.size() // => 2
const cells = #{game.at(1, 1), game.at(2, 2)}
cells.remove(game.at(1, 1))
cells // => #{2@2}

// Cycles print.
const ring = [41]
ring.add(ring)
ring.add(0 -> ring)
ring // => [41, [a List (3)], 0 -> [a List (3)]]
const index = new Dictionary()
index.put(41, index)
index // => a Dictionary [41 -> a Dictionary [...]]

const digits = new Digits()
[digits, digits.size(), digits.max(), digits.find { n => n > 5 }, digits.join("")] // => [[a Digits (3)], 3, 7, 7, "407"]
digits.sortedBy { a, b => a < b }                                                  // => [0, 4, 7]

// An object with no name prints with no identifier.
[object { }, object inherits Coin(cents = 1) { }] // => [an Object, a Coin]

// A failed `assert.equals` keeps both values.
try {
  assert.equals(1, 2)
} catch failure : AssertionException {
  [failure.expected(), failure.actual()]
} // => [1, 2]

// The mirrors that `instanceVariables` answers work.
new ObjectMirror(target = nickel).instanceVariables() // => [cents=5]

// No string holds half of an emoji.
["a😀".split("").size(), "a😀".reverse()] // => [2, "😀a"]
