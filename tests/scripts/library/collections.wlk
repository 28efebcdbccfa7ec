// What lists and sets have in common.

const numbers = [3, 1, 4, 1, 5]
const words = #{"uno", "cuatro", "dos", "quince"}

[numbers.size(), words.size(), numbers.isEmpty(), #{}.isEmpty()] // => [5, 4, false, true]
[numbers.contains(4), numbers.contains("4"), [[1]].contains([1]), [null].contains(null)] // => [true, false, true, true]
numbers.occurrencesOf(1) // => 2
words.map { word => word.length() } // => [3, 6, 3, 6]
numbers.map { n => [].add(n) } // throws: EvaluationError
[].map(null) // throws: EvaluationError
numbers.map(1) // throws: 1 does not understand apply(arg 0)
numbers.filter { n => n > 2 } // => [3, 4, 5]
words.filter { word => word.length() == 3 } // => #{"uno", "dos"}
numbers.flatMap { n => 4..n } // => [4, 3, 4, 3, 2, 1, 4, 4, 3, 2, 1, 4, 5]
[[1], #{2}, 3..4].flatten() // => [1, 2, 3, 4]
[1].flatten() // throws: 1 does not understand forEach(arg 0)
numbers.fold("", { text, n => text + n }) // => "31415"
[
  numbers.all { n => n > 1 },
  numbers.any { n => n > 4 },
  [].all { n => false },
  numbers.count { n => n.odd() }
] // => [false, true, true, 4]

// Only some messages insist on a boolean.
numbers.filter { n => n }               // => []
numbers.findOrDefault({ n => null }, 0) // => 0
numbers.any { n => n }                  // throws: EvaluationError
numbers.all { n => n }                  // throws: 3 does not understand negate()

numbers.find { n => n > 3 } // => 4
numbers.find { n => n > 9 } // throws: there is no element that satisfies the predicate
numbers.findOrElse({ n => n > 9 }, { "none" }) // => "none"
numbers.contains(numbers.anyOne()) // => true
[].anyOne() // throws: Illegal operation 'anyOne' on empty collection
#{}.anyOne() // throws: EvaluationError
#{7}.uniqueElement() // => 7
[].uniqueElement() // throws: Illegal operation 'uniqueElement' on empty collection
numbers.uniqueElement() // throws: Illegal operation 'uniqueElement' on collection with 5 elements

[
  numbers.sum(),
  [].sum(),
  words.sum { word => word.length() },
  numbers.average(),
  words.average { word => word.length() }
]            // => [14, 0, 18, 2.8, 4.5]
["a"].sum()  // throws: EvaluationError
[].average() // throws: You cannot calculate the average of an empty list
[
  numbers.max(),
  numbers.min(),
  words.max(),
  words.max { word => word.length() },
  words.min { word => word.length() }
]        // => [5, 1, "uno", "cuatro", "uno"]
[].max() // throws: collection is empty
[
  [].maxIfEmpty { 0 },
  numbers.minIfEmpty { 0 },
  numbers.maxIfEmpty({ n => -n }, { 0 }),
  [].minIfEmpty({ n => n }, { 0 })
]                                                          // => [0, 1, 1, 0]
numbers.absolute({ n => n % 4 }, { a, b => a < b }, { 0 }) // => 4

[numbers.copyWith(9), numbers.copyWithout(1), numbers + #{7}].join(" ") // => "[3, 1, 4, 1, 5, 9] [3, 4, 5] [3, 1, 4, 1, 5, 7]"
#{1} + [1, 2]                                                           // => #{1, 2}
[
  numbers.copy() == numbers,
  numbers.copy() === numbers,
  numbers.asList() === numbers,
  words.asSet() === words
]                                            // => [true, false, true, true]
numbers.asSet()                              // => #{3, 1, 4, 5}
collection.list(1, 1) + collection.set(2, 2) // => [1, 1, 2]

// A block goes over the elements that there were when it started.
const changing = [1, 2]
changing.forEach { n => changing.add(n * 10) }
changing // => [1, 2, 10, 20]
changing.forEach { n => changing.remove(n) }
changing // => []
changing.addAll(1..6)
changing.addAll(changing)
changing.removeAll([1, 2, 9])
changing.removeAllSuchThat { n => n > 4 }
changing              // => [3, 4, 1, 2, 3, 4]
changing.addAll(null) // throws: EvaluationError

[1, "a", null, [1], #{}, 1 -> "b"] // => [1, "a", null, [a List (1)], #{a Set (0)}, 1 -> b]
["a", [1, [2]]].join() // => "a,[1, [a List (1)]]"
[1, 2].join(null); // => "1null2"
(1..20).asList(); // => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
(1..21).asList().asSet() // => #{...21 elements}
