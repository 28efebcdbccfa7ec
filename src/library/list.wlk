// Here and in the other files, a native is tried before the body of several methods: the body is the general case.

/** Elements in order, repeats allowed, written `[1, 2, 3]`. Indexes start at 0. */
class List inherits Collection {
  /** Combines the elements in order: the block takes the result so far, at first `initial`, and an element. */
  override method fold(initial, block) {
    if (block === null) refuse.nullBlock("fold")
    var result = initial
    inline.each(self, { element => result = block.apply(result, element) })
    return result
  }

  /** An empty list. */
  override method newInstance() = []

  /** Adds the element at the end. */
  override method add(element) native

  /** Adds each of the elements at the end. */
  override method addAll(elements) { super(elements) }

  /** Removes each of the elements, once. */
  override method removeAll(elements) { super(elements) }

  /** Removes that very object, or else the first element that it equals, if any. */
  override method remove(element) {
    const equal = searching.firstEqual(element, self)
    if (equal !== null) self.remove(equal)
  }

  /** Removes every element. */
  override method clear() native

  /** How many elements there are. */
  override method size() native

  /** Whether there are no elements. */
  override method isEmpty() = super()

  /** Whether `wanted` is `==` to some element. */
  override method contains(wanted) = super(wanted)

  /** The element at that index. An index outside the list is an error. */
  method get(index) native

  /** The first element. There must be one. */
  method first() = self.head()

  /** Another name for `first`. */
  method head() {
    self.validateNotEmpty("head")
    return self.get(0)
  }

  /** The last element. There must be one. */
  method last() {
    self.validateNotEmpty("last")
    return self.get(self.size() - 1)
  }

  /** A new list of the first `count` elements, or of all if there are fewer. */
  method take(count) {
    if (count === null) refuse.nullArgument("take")
    return if (count <= 0) [] else lists.slice(self, 0, count.min(self.size()).max(1))
  }

  /** A new list of all but the first `count` elements. */
  method drop(count) {
    if (count === null) refuse.nullArgument("drop")
    return if (count >= self.size()) [] else lists.slice(self, count, self.size())
  }

  /** A new list of the elements from index `start` on. */
  method subList(start) = if (self.isEmpty() || start >= self.size()) [] else self.drop(start)

  /** A new list of the elements from index `start` to index `end`, both included; backwards if `end` is less. */
  method subList(start, end) {
    if (start === null || end === null) refuse.nullArgument("subList")
    if (self.isEmpty() || start >= self.size()) return []
    const from = start.coerceToInteger().max(0)
    const to = end.coerceToInteger().max(0)
    return if (from <= to) lists.slice(self, from, to + 1)
      else lists.slice(self, to, from + 1).reverse()
  }

  /** A new list of the elements in the opposite order. */
  method reverse() native

  /** A new list with only the first of each group of equal elements. */
  method withoutDuplicates() = self.asSet().asList()

  /** Puts the elements in order. The block takes two, and answers whether the first goes before the second. */
  method sortBy(goesBefore) {
    if (goesBefore === null) refuse.nullBlock("sortBy")
    lists.refill(self, sorting.sorted(self, goesBefore))
  }

  /** Shuffles the elements. */
  method randomize() native

  /** A new list of the elements, shuffled. */
  method randomized() {
    const shuffled = self.copy()
    shuffled.randomize()
    return shuffled
  }

  /** The elements as text, with `separator` between them. */
  override method join(separator) = super(separator)

  /** The receiver itself. */
  override method asList() = self

  /** Whether `other` is a list with equal elements in the same order. */
  override method ==(other) {
    if (!lists.isList(other) || self.size() != other.size()) return false
    var index = 0
    inline.each(self, { element =>
      if (!(element == other.get(index))) return false
      index += 1
    })
    return true
  }
}
