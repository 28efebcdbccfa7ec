// Dictionaries.

class Coin {
  const property cents
  override method ==(other) = cents == other.cents()
}

const ages = new Dictionary()
[ages.isEmpty(), ages] // => [true, a Dictionary []]
ages.put("ana", 20)
ages.put("bruno", 31)
ages.put("ana", 21)
ages // => a Dictionary ["ana" -> 21, "bruno" -> 31]
[
  ages.size(),
  ages.get("ana"),
  ages.basicGet("eva"),
  ages.getOrElse("eva", { 0 }),
  ages.getOrElse("ana", { 0 })
] // => [2, 21, null, 0, 21]
ages.get("eva") // throws: there is no element associated with key eva
ages.get(null) // throws: EvaluationError
ages.put("eva", null) // throws: EvaluationError
[ages.containsKey("ana"), ages.containsKey(null), ages.containsValue(31), ages.containsValue(20)] // => [true, false, true, false]
ages.keys() + ages.values() // => ["ana", "bruno", 21, 31]
ages.forEach { name, age => ages.put(name, age + 1) }
ages.values() // => [22, 32]
ages.remove("bruno")
ages.remove("eva")
ages.size()                   // => 1
ages.forEach { name => name } // throws: { name => name } does not understand apply(arg 0,arg 1)
ages == new Dictionary()      // => false
ages.clear()
ages == new Dictionary() // => true

// A key is found by `==`, among the keys of its own class.
const names = new Dictionary()
names.put(5, "five")
names.put(new Coin(cents = 5), "nickel")
names.put(new Coin(cents = 5), "five cents")
names.put(game.at(1, 1), "corner")
names.put([1, 2], "list")
[
  names.size(),
  names.get(new Coin(cents = 5)),
  names.get(game.at(1, 1)),
  names.get([1, 2]),
  names.basicGet("5")
] // => [4, "five cents", "corner", "list", null]
names.remove(new Coin(cents = 5))
names.remove(game.at(1, 1))
names.size() // => 2

// `forEach` sees what its block has changed in the keys still to come.
const stock = new Dictionary()
const seen = []
3.times { key => stock.put(key, 0) }
stock.forEach { key, units =>
  seen.add(key -> units)
  stock.remove(2)
  stock.put(3, 9)
}
seen // => [1 -> 0, 3 -> 9]

// Keys that are compared by their fields, of several classes and holding what may change.
const places = new Dictionary()
const route = [1]
places.put(1 -> 2, "pair")
places.put(game.at(1, 2), "cell")
places.put(route -> 2, "route")
places.put(1 -> 2, "same pair")
route.add(3)
[places.size(), places.get(1 -> 2), places.get(game.at(1, 2)), places.get([1, 3] -> 2)] // => [3, "same pair", "cell", "route"]
places.remove(1 -> 2)
places.remove([1, 3] -> 2)
places.put(game.at(1, 2), "same cell")
places // => a Dictionary [1@2 -> "same cell"]

// A tally starts from its block's number only for a key that is absent.
const tally = new Dictionary()
["a", 2, "ab".take(1), [1], 2, [1], "a"].forEach { key =>
  tally.put(key, tally.getOrElse(key, { 10 }) + 1)
}
tally.values() // => [13, 12, 12]

// A sum goes back to the entry that it came from only if that is the one named.
const left = new Dictionary()
const right = new Dictionary()
[1, 2].forEach { key => left.put(key, key * 10) }
left.values() // => [10, 20]
left.put(2, left.getOrElse(1, { 0 }) + 1)
right.put(1, left.getOrElse(1, { 0 }) + 2)
[3].forEach { more => left.put(1, left.getOrElse(1, { 0 }) + more) }
left.values() + right.values() // => [13, 11, 12]
left.put(1, "uno")
left.put(1, left.getOrElse(1, { 0 }) + 1)
left.get(1) // => "uno1"
