/** Values found by key, in the order in which the keys were first put. Neither may be `null`. */
class Dictionary {
  /** Makes `value` the value of `key`, in place of any that it had. */
  method put(key, value) {
    if (key === null || value === null) refuse.nullArgument("put")
    tables.put(self, searching.keyIn(self, key), value)
  }

  /** The value of `key`, or `null` if it has none. */
  method basicGet(key) {
    if (key === null) refuse.nullArgument("basicGet")
    return tables.get(self, searching.keyIn(self, key))
  }

  /** The value of `key`. Throws `ElementNotFoundException` if it has none. */
  method get(key) {
    if (key === null) refuse.nullArgument("get")
    const value = self.basicGet(key)
    if (value === null) throw primitive.noKey(
      new ElementNotFoundException(message = "there is no element associated with key " + key), key
    )
    return value
  }

  /** The value of `key`, or the result of the block `ifAbsent`. */
  method getOrElse(key, ifAbsent) {
    const value = self.basicGet(key)
    return if (value === null) ifAbsent.apply() else value
  }

  /** Removes the key and its value, if it is there. */
  method remove(key) {
    tables.remove(self, searching.keyIn(self, key))
  }

  /** Removes every key. */
  method clear() native

  /** Whether the key has a value. */
  method containsKey(key) = key !== null && self.basicGet(key) !== null

  /** Whether some key has that value. */
  method containsValue(value) = self.values().contains(value)

  /** A new list of the keys. */
  method keys() native

  /** A new list of the values. */
  method values() native

  /** How many keys there are. */
  method size() native

  /** Whether there are no keys. */
  method isEmpty() = self.size() == 0

  /** Runs the block with each key and its value. It skips the keys that the block itself adds or removes. */
  method forEach(block) {
    if (block === null) refuse.nullBlock("forEach")
    inline.each(self.keys(), { key =>
      const value = tables.get(self, key)
      if (value !== null) block.apply(key, value)
    })
  }

  /** Whether `other` has equal keys with equal values, in any order. */
  override method ==(other) {
    if (other === null) refuse.nullArgument("==")
    return self.size() == other.keys().size() &&
      self.keys().all { key => other.containsKey(key) && self.get(key) == other.get(key) }
  }

  /** The keys with their values: `a Dictionary ["a" -> 1]`. */
  override method toString() {
    if (printing.isInsideItself()) return "a Dictionary [...]"
    const entries = []
    self.forEach { key, value => entries.add(key.printString() + " -> " + value.printString()) }
    return "a Dictionary [" + entries.join(", ") + "]"
  }
}
