// Sets, and what a user's `==` means to them.

class Coin {
  const property cents
  override method ==(other) = cents == other.cents()
  override method toString() = cents.toString() + "c"
}

#{3, 1, 3, 1.0, "1", null, null} // => #{3, 1, "1", null}
#{0, 0 * (-1)} // => #{0}
#{1, 2}.union([2, 3]) // => #{1, 2, 3}
#{1, 2, 3}.intersection(2..9) // => #{2, 3}
#{1, 2, 3}.difference(#{2}) // => #{1, 3}
[#{1, 2} == #{2, 1}, #{1} == #{1, 2}, #{1, 2} == #{1}, #{1} == [1]] // => [true, false, false, false]
#{#{1, 2}, #{2, 1}, [1, 2], [1, 2]} // => #{#{a Set (2)}, [a List (2)]}
#{1 -> "a", 1 -> "a", 1 -> "b", [1] -> 2, [1] -> 2} // => #{1 -> a, 1 -> b, [1] -> 2}
#{game.at(1, 2), game.at(1, 2), new MutablePosition(x = 1, y = 2), game.at(2, 1)} // => #{1@2, 2@1}

const purse = #{new Coin(cents = 5), new Coin(cents = 10), new Coin(cents = 5)}
purse                                // => #{5c, 10c}
purse.contains(new Coin(cents = 10)) // => true
purse.contains(10)                   // => false
#{10}.contains(new Coin(cents = 10)) // throws: 10 does not understand cents()

const queue = #{1, 2, 3}
queue.remove(1)
queue.remove(7)
queue.add(1)
queue.unsafeAdd(4)
queue.asList() // => [2, 3, 1, 4]
queue.clear()
queue // => #{}

// A block sees the elements as they were, also in a large set that has been gone over before.
const large = (1..300).asList().asSet()
large.any { n => n == 1 } // => true
large.sum { n =>
  large.remove(n + 1);
  large.remove(1);
  large.add(-n);
  n
}                                        // => 45150
[large.size(), large.find { n => true }] // => [300, -1]
300.times { _ => large.remove(large.anyOne()) }
large // => #{}
