/** The numbers from `start` to `end`, both included, written `1..10`. It counts down if `end` is less. */
class Range {
  // The machine goes over a range of whole numbers by these three, in this order; over any other, by `fold`.
  var start = null
  var end = null
  var step = null

  /** Drops the decimals of both ends, and checks that the step leads from one to the other. */
  override method initialize() {
    start = start.truncate(0)
    end = end.truncate(0)
    if (step === null) step = if (start <= end) 1 else -1
    else ranges.checkStep(start, end, step)
  }

  /** The first number. */
  method start() = start

  /** The number at which the range stops. */
  method end() = end

  /** The distance from each number to the next. */
  method step() = step

  /** Changes the step to that whole number. */
  method step(distance) {
    if (distance === null) refuse.nullArgument("step")
    step = distance.coerceToInteger()
  }

  /** How many numbers there are. */
  method size() = ranges.size(start, end, step)

  /** Whether there are no numbers. */
  method isEmpty() = self.size() == 0

  /** Whether `wanted` is one of the numbers. */
  method contains(wanted) =
    if (primitive.sameClass(wanted, 0)) ranges.includes(start, end, step, wanted)
    else self.any { number => wanted == number }

  /** A list of the numbers. */
  method asList() = ranges.numbers(start, end, step)

  /** Runs the block with each number. */
  method forEach(block) {
    if (block === null) refuse.nullBlock("forEach")
    inline.each(self, { number => block.apply(number) })
  }

  /** Combines the numbers in order: the block takes the result so far, at first `initial`, and a number. */
  method fold(initial, block) {
    if (block === null) refuse.nullBlock("fold")
    var result = initial
    var number = start
    const stride = step
    const beyond = ranges.beyond(start, end, stride)
    inline.loop({ number != beyond }, {
      result = block.apply(result, number)
      number += stride
    })
    return result
  }

  /** The list of what the block answers for each number. */
  method map(block) {
    if (block === null) refuse.nullBlock("map")
    const results = []
    inline.each(self, { number => results.add(block.apply(number)) })
    return results
  }

  /** The list of the numbers that meet the condition. */
  method filter(condition) {
    if (condition === null) refuse.nullBlock("filter")
    const chosen = []
    inline.each(self, { number => if (condition.apply(number) === true) chosen.add(number) })
    return chosen
  }

  /** Whether every number meets the condition. */
  method all(condition) {
    if (condition === null) refuse.nullBlock("all")
    inline.each(self, { number => if (!condition.apply(number)) return false })
    return true
  }

  /** Whether some number meets the condition. */
  method any(condition) {
    if (condition === null) refuse.nullBlock("any")
    inline.each(self, { number => if (condition.apply(number)) return true })
    return false
  }

  /** How many numbers meet the condition. */
  method count(condition) {
    if (condition === null) refuse.nullBlock("count")
    var count = 0
    inline.each(self, { number => if (condition.apply(number)) count += 1 })
    return count
  }

  /** The sum of what the block answers for each number. */
  method sum(block) {
    if (block === null) refuse.nullBlock("sum")
    var total = 0
    inline.each(self, { number => total += block.apply(number) })
    return total
  }

  /** The first number that meets the condition, or the result of the block `ifNone`. */
  method findOrElse(condition, ifNone) {
    if (condition === null || ifNone === null) refuse.nullBlock("findOrElse")
    inline.each(self, { number => if (condition.apply(number) === true) return number })
    return ifNone.apply()
  }

  /** The first number that meets the condition. Throws `ElementNotFoundException` if none does. */
  method find(condition) = self.findOrElse(condition, { refuse.noneSatisfies() })

  /** The first number that meets the condition, or `default` if none does. */
  method findOrDefault(condition, default) = self.findOrElse(condition, { default })

  /** The sum of the numbers. */
  method sum() = self.sum { number => number }

  /** The greatest number. */
  method max() =
    if (self.isEmpty()) refuse.emptyCollection() else start.max(start + (self.size() - 1) * step)

  /** The least number. */
  method min() =
    if (self.isEmpty()) refuse.emptyCollection() else start.min(start + (self.size() - 1) * step)

  /** One of the numbers, chosen at random. */
  method anyOne() =
    if (self.isEmpty()) [].anyOne() else start + runtime.randomIndex(self.size()) * step

  /** One list with the elements of all the collections that the block answers. */
  method flatMap(block) = self.asList().flatMap(block)

  /** A list of the numbers in order. The block takes two, and answers whether the first goes before the second. */
  method sortedBy(goesBefore) = self.asList().sortedBy(goesBefore)

  /** `"1..10"`, or the list of the numbers if the step is not one. */
  override method toString() =
    if (step.abs() == 1) "" + start + ".." + end else self.asList().toString()
}
