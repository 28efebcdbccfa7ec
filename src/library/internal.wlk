// What the public library is built on. Programs can't name these objects.

// The library's complaints.
object refuse {
  method nullArgument(selector) {
    self.checkNotNull(null, selector)
  }

  method nullBlock(selector) {
    primitive.nullBlock(selector)
  }

  method emptyCollection() {
    throw primitive.emptyCollection(new ElementNotFoundException(message = "collection is empty"))
  }

  method noneSatisfies() {
    throw primitive.noMatch(new ElementNotFoundException(
      message = "there is no element that satisfies the predicate"
    ))
  }

  // What `source.error(message)` throws.
  method domainError(source, message, spanish) {
    throw primitive.translated(new DomainException(message = message, source = source), spanish)
  }

  method leftToSubclasses() {
    throw primitive.translated(
      new Exception(message = "Should be implemented by the subclasses"),
      "esto lo tienen que implementar las subclases"
    )
  }
}

object runtime {
  // What `inline.each` goes over when its collection is neither a list nor a set.
  method elementsOf(aCollection) = aCollection.fold([], { elements, element =>
    elements.add(element)
    elements
  })

  // The exception that running the block throws, or null.
  method thrownBy(block) {
    try {
      block.apply()
      return null
    } catch exception : Exception {
      return exception
    }
  }

  // A list of [method, place], innermost first.
  method callsOf(exception) native

  method randomIndex(size) native
  method fieldNames(anObject) native
  method field(anObject, name) native
}

object assertions {
  // The compiler sends these two in place of `assert`'s, with the place and the sides of the comparison that decided.
  method that(value, offset, left, right) {
    if (value === null) refuse.nullArgument("that")
    if (!value)
      throw primitive.untrue(
        new AssertionException(message = "Value was not true"),
        true,
        offset,
        left,
        right
      )
  }

  method notThat(value, offset, left, right) {
    if (value === null) refuse.nullArgument("notThat")
    if (value)
      throw primitive.untrue(
        new AssertionException(message = "Value was not false"),
        false,
        offset,
        left,
        right
      )
  }

  method fail(message, spanish) {
    throw primitive.translated(new AssertionException(message = message), spanish)
  }

  method thrownBy(block, expectation, selector) {
    if (block === null) refuse.nullBlock(selector)
    if (expectation === null) refuse.nullArgument(selector)
    const thrown = runtime.thrownBy(block)
    if (thrown === null)
      self.fail(
        "Should have thrown an exception",
        "se esperaba una excepción, y no se lanzó ninguna"
      )
    return thrown
  }
}

// Finding what natives can't: objects with an `==` of their own.
object searching {
  // The first element that `wanted` equals, or null. An `==` that can't make sense of an element hasn't found it.
  method firstEqual(wanted, elements) {
    inline.each(elements, { element => if (self.areEqual(wanted, element)) return element })
    return null
  }

  method areEqual(one, another) =
    try { one == another } catch slip : MessageNotUnderstoodException { false }

  // The dictionary's own key that equals `key`; else `key`.
  method keyIn(dictionary, key) {
    inline.each(tables.keysToCompare(dictionary, key), { candidate =>
      if (candidate == key) return candidate
    })
    return key
  }
}

object printing {
  method line(text) native
  method joined(texts, separator) native

  // Whether the calling method was reached from itself on the same receiver.
  method isInsideItself() native
}

object lists {
  method isList(anObject) native
  method slice(list, from, until) native
  method refill(list, source) native
}

// The table inside a set or a dictionary. These find keys by identity.
object tables {
  method isSet(anObject) native
  method get(table, key) native
  method put(table, key, value) native
  method remove(table, key) native

  // The keys that may be `==` to `key` without being it.
  method keysToCompare(table, key) native
}

object ranges {
  method checkStep(start, end, step) {
    if (step == 0) throw primitive.translated(
      new Exception(message = "Range error: step cannot be 0"),
      "el paso de un rango no puede ser 0"
    )
    if (start < end && step < 0) throw primitive.translated(
      new Exception(message = "Range error: step must be > 0"),
      "el paso de un rango que sube tiene que ser mayor que 0"
    )
    if (start > end && step > 0) throw primitive.translated(
      new Exception(message = "Range error: step must be < 0"),
      "el paso de un rango que baja tiene que ser menor que 0"
    )
  }

  method size(start, end, step) native
  method includes(start, end, step, number) native
  method numbers(start, end, step) native

  // One step past the last number.
  method beyond(start, end, step) native
}

// A date travels to and from the natives as its day, month and year.
object dates {
  const sample = new Date(day = 1, month = 1, year = 2000)

  method from(parts) = new Date(day = parts.get(0), month = parts.get(1), year = parts.get(2))

  // The days from `other` to `date`.
  method compare(date, other, selector) {
    if (!primitive.isInstanceOf(other, sample)) self.refuse(other, selector)
    return self.ordinal(date.day(), date.month(), date.year()) -
      self.ordinal(other.day(), other.month(), other.year())
  }

  method refuse(other, selector) native
  method today() native
  method whole(amount, selector) native
  method ordinal(day, month, year) native
  method weekday(day, month, year) native
  method addDays(day, month, year, days) native
  method addMonths(day, month, year, months) native

  // A day that the month lacks that year steps back one day if asked to, and else runs into the next month.
  method inYear(day, month, year, stepsBack) native
}
