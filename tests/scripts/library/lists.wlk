// Lists: indexes, pieces and order.

const letters = ["a", "b", "c", "d"]

[letters.first(), letters.head(), letters.last(), letters.get(1), letters.get(1.5)] // => ["a", "a", "d", "b", "c"]
letters.get(4) // throws: EvaluationError
letters.get(-0.4) // throws: EvaluationError
letters.get(null) // throws: EvaluationError
[].first() // throws: Illegal operation 'head' on empty collection
[].last() // throws: Illegal operation 'last' on empty collection
[letters.take(2), letters.take(9), letters.take(-1), letters.take(0.5), letters.take(2.7)].join(" ") // => "["a", "b"] ["a", "b", "c", "d"] [] ["a"] ["a", "b"]"
[letters.drop(3), letters.drop(9), letters.drop(-1), letters.drop(2.7)].join(" ") // => "["d"] [] ["a", "b", "c", "d"] ["c", "d"]"
[
  letters.subList(2),
  letters.subList(1, 2),
  letters.subList(2, 0),
  letters.subList(-1, 0),
  letters.subList(4, 0)
].join(" ") // => "["c", "d"] ["b", "c"] ["c", "b", "a"] ["a"] []"
letters.take([]) // throws: [] does not understand <=(arg 0)
letters.reverse() // => ["d", "c", "b", "a"]
[1, 2.0, 1, [2], [2], 1 -> 2].take(5).withoutDuplicates() // => [1, 2, [a List (1)]]
letters.randomized().sortedBy { a, b => a < b } // => ["a", "b", "c", "d"]
[[1, [2]] == [1, [2]], [1, 2] == [2, 1], [1] == #{1}, [] == null]; // => [true, false, false, false]

// Ties keep their order under `<`, and are reversed under `<=`, in short lists and in long ones.
(1..6).sortedBy { a, b => a % 2 < b % 2 };                    // => [2, 4, 6, 1, 3, 5]
(1..6).sortedBy { a, b => a % 2 <= b % 2 };                   // => [6, 4, 2, 5, 3, 1]
(1..150).sortedBy { a, b => a % 30 < b % 30 }.subList(3, 12); // => [120, 150, 1, 31, 61, 91, 121, 2, 32, 62]
(1..150).sortedBy { a, b => a % 30 >= b % 30 }.subList(3, 12) // => [59, 29, 148, 118, 88, 58, 28, 147, 117, 87]

// A long list is merged in runs, whose last may be short or have no partner.
const shuffles = (30..70).map { size => (1..size).asList().randomized() }
shuffles.all { list => list.sortedBy { a, b => a < b } == (1..list.size()).asList() }; // => true

// Blocks that are no order at all.
[3, 1, 4, 5, 9, 2, 6].sortedBy { a, b => a.even() }  // => [6, 2, 4, 3, 1, 5, 9]
[3, 1, 4, 5, 9, 2, 6].sortedBy { a, b => a + 2 < b } // => [3, 1, 4, 2, 5, 6, 9]
[3, 1, 2].sortedBy { a, b => a - b }                 // => [3, 1, 2]

letters.sortBy { a, b => a > b }
letters // => ["d", "c", "b", "a"]
letters.clear()
letters // => []

// Each removal takes one occurrence, however many are removed at once.
const many = (1..40).map { n => "n" + n % 20 }
many.removeAll((1..19).map { n => "n" + n })
many.take(4) // => ["n0", "n1", "n2", "n3"]
many.removeAll((2..30).map { n => "n" + n })
many // => ["n0", "n1", "n0"]

// Long lists share their elements with their copies and slices, and no change to one shows in another.
const long = (1..300).asList()
const tail = long.drop(1)
const twin = long.copy()
twin.add("twin")
long.add("long")
tail.remove(tail.first())
[long.last(), twin.last(), tail.last(), long.get(1), tail.first()] // => ["long", "twin", 300, 2, 3]
long.count { element =>
  long.remove(long.first());
  long.add(0);
  element != 0
} // => 301
