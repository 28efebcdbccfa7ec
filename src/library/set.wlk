/** Elements without repeats, written `#{1, 2, 3}`. They are visited in the order in which they were added. */
class Set inherits Collection {
  /** Combines the elements in order: the block takes the result so far, at first `initial`, and an element. */
  override method fold(initial, block) = self.asList().fold(initial, block)

  /** An empty set. */
  override method newInstance() = #{}

  /** Adds the element, unless it is `==` to one that is there. */
  override method add(element) {
    if (!self.contains(element)) self.unsafeAdd(element)
  }

  /** Adds the element without sending it `==`. The caller knows that it is new. */
  method unsafeAdd(element) native

  /** Removes that very object, or else the first element that it equals, if any. */
  override method remove(element) {
    const equal = searching.firstEqual(element, self)
    if (equal !== null) self.remove(equal)
  }

  /** Removes every element. */
  override method clear() native

  /** How many elements there are. */
  override method size() native

  /** Whether `wanted` is `==` to some element. */
  override method contains(wanted) = super(wanted)

  /** A new set with the elements that meet the condition. */
  override method filter(condition) {
    if (condition === null) refuse.nullBlock("filter")
    const chosen = #{}
    inline.each(self, { element =>
      if (condition.apply(element) === true) chosen.unsafeAdd(element)
    })
    return chosen
  }

  /** A new set with the same elements. */
  override method copy() = self.filter { element => true }

  /** An element chosen at random. There must be one. */
  override method anyOne() {
    if (self.isEmpty())
      primitive.fail(
        "`anyOne` can't choose from an empty set",
        "`anyOne` no puede elegir de un conjunto vacío"
      )
    return super()
  }

  /** A new set with the elements that are in either. */
  method union(other) = self + other

  /** A new set with the elements that are in both. */
  method intersection(other) = self.filter { element => other.contains(element) }

  /** A new set with the elements that are not in `other`. */
  method difference(other) = self.filter { element => !other.contains(element) }

  /** A new list of the elements. */
  override method asList() native

  /** The receiver itself. */
  override method asSet() = self

  /** Whether `other` is a set with equal elements, in any order. */
  override method ==(other) =
    tables.isSet(other) &&
    self.size() == other.size() &&
    self.all { element => other.contains(element) }

  /** `"#{"`. */
  override method toStringPrefix() = "#{"

  /** `"}"`. */
  override method toStringSuffix() = "}"
}
