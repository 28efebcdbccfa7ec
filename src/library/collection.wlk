/**
 * What lists and sets have in common. A message that takes a block goes over the elements as they were when it was
 * sent, so the block may change the collection. A subclass gets every query by defining `fold`.
 */
class Collection {
  /** Combines the elements in order: the block takes the result so far, at first `initial`, and an element. */
  method fold(initial, block)

  /** An empty collection of the receiver's kind. */
  method newInstance() = refuse.leftToSubclasses()

  /** Adds the element. */
  method add(element) { refuse.leftToSubclasses() }

  /** Removes the element, if it is there. */
  method remove(element) { refuse.leftToSubclasses() }

  /** Removes every element. */
  method clear() {
    inline.each(self, { element => self.remove(element) })
  }

  /** Adds each of the elements. */
  method addAll(elements) {
    if (elements === null) refuse.nullArgument("addAll")
    elements.forEach { element => self.add(element) }
  }

  /** Removes each of the elements, once. */
  method removeAll(elements) {
    if (elements === null) refuse.nullArgument("removeAll")
    elements.forEach { element => self.remove(element) }
  }

  /** Removes the elements that meet the condition. */
  method removeAllSuchThat(condition) {
    self.removeAll(self.filter(condition))
  }

  /** How many elements there are. */
  method size() = self.fold(0, { count, element => count + 1 })

  /** Whether there are no elements. */
  method isEmpty() = self.size() == 0

  /** Throws an exception that names `operation` if there are no elements. */
  method validateNotEmpty(operation) {
    if (self.isEmpty()) throw primitive.emptyCollection(
      new Exception(message = "Illegal operation '" + operation + "' on empty collection")
    )
  }

  /** Whether `wanted` is `==` to some element. */
  method contains(wanted) {
    inline.each(self, { element => if (wanted == element) return true })
    return false
  }

  /** How many elements are `==` to `wanted`. */
  method occurrencesOf(wanted) = self.count { element => element == wanted }

  /** Runs the block with each element. */
  method forEach(block) {
    if (block === null) refuse.nullBlock("forEach")
    inline.each(self, { element => block.apply(element) })
  }

  /** The list of what the block answers for each element. */
  method map(block) {
    if (block === null) refuse.nullBlock("map")
    const results = []
    inline.each(self, { element => results.add(block.apply(element)) })
    return results
  }

  /** One list with the elements of all the collections that the block answers. */
  method flatMap(block) {
    if (block === null) refuse.nullBlock("flatMap")
    const results = []
    inline.each(self, { element => results.addAll(block.apply(element)) })
    return results
  }

  /** One list with the elements of all the elements, which must be collections. */
  method flatten() = self.flatMap { elements => elements }

  /** A new collection of the same kind with the elements that meet the condition. */
  method filter(condition) {
    if (condition === null) refuse.nullBlock("filter")
    const chosen = self.newInstance()
    inline.each(self, { element => if (condition.apply(element) === true) chosen.add(element) })
    return chosen
  }

  /** Whether every element meets the condition. */
  method all(condition) {
    if (condition === null) refuse.nullBlock("all")
    inline.each(self, { element => if (!condition.apply(element)) return false })
    return true
  }

  /** Whether some element meets the condition. */
  method any(condition) {
    if (condition === null) refuse.nullBlock("any")
    inline.each(self, { element => if (condition.apply(element)) return true })
    return false
  }

  /** How many elements meet the condition. */
  method count(condition) {
    if (condition === null) refuse.nullBlock("count")
    var count = 0
    inline.each(self, { element => if (condition.apply(element)) count += 1 })
    return count
  }

  /** The first element that meets the condition. Throws `ElementNotFoundException` if none does. */
  method find(condition) {
    if (condition === null) refuse.nullBlock("find")
    inline.each(self, { element => if (condition.apply(element) === true) return element })
    return refuse.noneSatisfies()
  }

  /** The first element that meets the condition, or `default` if none does. */
  method findOrDefault(condition, default) {
    if (condition === null) refuse.nullBlock("findOrDefault")
    inline.each(self, { element => if (condition.apply(element) === true) return element })
    return default
  }

  /** The first element that meets the condition, or the result of the block `ifNone`. */
  method findOrElse(condition, ifNone) {
    if (condition === null || ifNone === null) refuse.nullBlock("findOrElse")
    inline.each(self, { element => if (condition.apply(element) === true) return element })
    return ifNone.apply()
  }

  /** An element chosen at random. */
  method anyOne() {
    self.validateNotEmpty("anyOne")
    const elements = self.asList()
    return elements.get(runtime.randomIndex(elements.size()))
  }

  /** The only element. Throws an exception unless there is exactly one. */
  method uniqueElement() {
    self.validateNotEmpty("uniqueElement")
    const size = self.size()
    if (size > 1) throw primitive.translated(
      new Exception(
        message = "Illegal operation 'uniqueElement' on collection with " + size + " elements"
      ),
      "`uniqueElement` necesita un solo elemento, y la colección tiene " + size
    )
    return self.asList().first()
  }

  /** The sum of the elements; 0 if there are none. */
  method sum() {
    var total = 0
    inline.each(self, { element => total += element })
    return total
  }

  /** The sum of what the block answers for each element. */
  method sum(block) {
    if (block === null) refuse.nullBlock("sum")
    var total = 0
    inline.each(self, { element => total += block.apply(element) })
    return total
  }

  /** The mean of the elements. There must be some. */
  method average() = self.average { element => element }

  /** The mean of what the block answers for each element. There must be some. */
  method average(block) {
    if (self.isEmpty()) throw primitive.emptyCollection(
      new Exception(message = "You cannot calculate the average of an empty list")
    )
    return self.sum(block) / self.size()
  }

  /** The greatest element. Throws `ElementNotFoundException` if there are none. */
  method max() = self.max { element => element }

  /** The first element for which `measure` answers the most. Throws `ElementNotFoundException` if there are none. */
  method max(measure) {
    if (measure === null) refuse.nullBlock("max")
    var best = null
    var most = null
    var seen = false
    inline.each(self, { element =>
      const amount = measure.apply(element)
      if (!seen || amount > most) {
        best = element
        most = amount
        seen = true
      }
    })
    return if (seen) best else refuse.emptyCollection()
  }

  /** The greatest element, or the result of the block `ifEmpty`. */
  method maxIfEmpty(ifEmpty) = self.maxIfEmpty({ element => element }, ifEmpty)

  /** The first element for which `measure` answers the most, or the result of the block `ifEmpty`. */
  method maxIfEmpty(measure, ifEmpty) {
    if (measure === null || ifEmpty === null) refuse.nullBlock("maxIfEmpty")
    return if (self.isEmpty()) ifEmpty.apply() else self.max(measure)
  }

  /** The least element. Throws `ElementNotFoundException` if there are none. */
  method min() = self.min { element => element }

  /** The first element for which `measure` answers the least. Throws `ElementNotFoundException` if there are none. */
  method min(measure) {
    if (measure === null) refuse.nullBlock("min")
    var best = null
    var least = null
    var seen = false
    inline.each(self, { element =>
      const amount = measure.apply(element)
      if (!seen || amount < least) {
        best = element
        least = amount
        seen = true
      }
    })
    return if (seen) best else refuse.emptyCollection()
  }

  /** The least element, or the result of the block `ifEmpty`. */
  method minIfEmpty(ifEmpty) = self.minIfEmpty({ element => element }, ifEmpty)

  /** The first element for which `measure` answers the least, or the result of the block `ifEmpty`. */
  method minIfEmpty(measure, ifEmpty) {
    if (measure === null || ifEmpty === null) refuse.nullBlock("minIfEmpty")
    return if (self.isEmpty()) ifEmpty.apply() else self.min(measure)
  }

  /** The element whose `measure` wins by `beats`, which compares a measure with the best so far; else `ifEmpty`'s result. */
  method absolute(measure, beats, ifEmpty) {
    if (measure === null || beats === null || ifEmpty === null) refuse.nullBlock("absolute")
    var best = null
    inline.each(self, { element =>
      const amount = measure.apply(element)
      if (best === null || beats.apply(amount, best.value())) best = element -> amount
    })
    return if (best === null) ifEmpty.apply() else best.key()
  }

  /** A new list of the elements in order. The block takes two, and answers whether the first goes before the second. */
  method sortedBy(goesBefore) {
    if (goesBefore === null) refuse.nullBlock("sortedBy")
    return sorting.sorted(self.asList(), goesBefore)
  }

  /** A list of the elements. */
  method asList() = runtime.elementsOf(self)

  /** A set of the elements. */
  method asSet() {
    const set = #{}
    inline.each(self, { element => set.add(element) })
    return set
  }

  /** A new collection of the same kind with the same elements. */
  method copy() {
    const copy = self.newInstance()
    copy.addAll(self)
    return copy
  }

  /** A copy with one more element. */
  method copyWith(element) {
    const copy = self.copy()
    copy.add(element)
    return copy
  }

  /** A copy without the elements that equal `unwanted`. */
  method copyWithout(unwanted) = self.filter { element => element != unwanted }

  /** A copy with those elements added. */
  method +(elements) {
    const copy = self.copy()
    copy.addAll(elements)
    return copy
  }

  /** The elements as text, separated by commas. */
  method join() = self.join(",")

  /** The elements as text, with `separator` between them. */
  method join(separator) =
    printing.joined(self.map { element => element.toString() }, "" + separator)

  /** The elements between brackets, or only their count if there are more than twenty. */
  override method toString() {
    if (self.size() > 20)
      return self.toStringPrefix() + "..." + self.size() + " elements" + self.toStringSuffix()
    if (printing.isInsideItself()) return self.printString()
    return self.toStringPrefix() + self.map { element => element.printString() }.join(", ") +
      self.toStringSuffix()
  }

  /** The kind and the size between brackets: `[a List (3)]`. */
  override method printString() =
    self.toStringPrefix() + self.kindName() + " (" + self.size() + ")" + self.toStringSuffix()

  /** The opening bracket of `toString`. */
  method toStringPrefix() = "["

  /** The closing bracket of `toString`. */
  method toStringSuffix() = "]"
}

/** Makes collections from any number of arguments. */
object collection {
  /** A list of the arguments. */
  method list(elements...) = elements

  /** A set of the arguments. */
  method set(elements...) = elements.asSet()
}
