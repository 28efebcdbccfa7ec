/** Text, written between quotes. It never changes. Indexes start at 0, and an emoji counts as two characters. */
class String {
  /** The receiver followed by `other.toString()`. */
  method +(other) = self.concat(other.toString())

  /** Like `+`, but `null` is an error. */
  method concat(other) {
    if (other === null) refuse.nullArgument("concat")
    return self + other
  }

  /** Whether the receiver sorts before `other`. Capitals sort before small letters. */
  method <(other) native

  /** Whether the receiver sorts before `other` or equals it. */
  method <=(other) native

  /** Whether the receiver sorts after `other`. */
  method >(other) native

  /** Whether the receiver sorts after `other` or equals it. */
  method >=(other) native

  /** Whether both are equal but for capitals. */
  method equalsIgnoreCase(other) {
    if (other === null) refuse.nullArgument("equalsIgnoreCase")
    return self.toUpperCase() == other.toUpperCase()
  }

  /** How many characters the receiver has. */
  method length() native

  /** Another name for `length`. */
  method size() native

  /** Whether the receiver is `""`. */
  method isEmpty() = self === ""

  /** Whether `part` appears in the receiver. */
  method contains(part) native

  /** Whether the receiver begins with `prefix`. */
  method startsWith(prefix) native

  /** Whether the receiver ends with `suffix`. */
  method endsWith(suffix) native

  /** The index where `part` first appears. It is an error if it doesn't. */
  method indexOf(part) native

  /** The index where `part` last appears. It is an error if it doesn't. */
  method lastIndexOf(part) native

  /** The character at that index, as a string; `""` past the end. */
  method charAt(index) {
    if (index === null) refuse.nullArgument("charAt")
    if (!index.isInteger()) refuse.domainError(
      self, "charAt expects an integer instead of " + index,
      "`charAt` necesita un número entero, pero recibió " + index
    )
    return self.substring(index, index + 1)
  }

  /** The characters from index `start` on. */
  method substring(start) native

  /** The characters from index `start` up to, but without, index `end`. */
  method substring(start, end) native

  /** The first `count` characters, or all of them if there are fewer. */
  method take(count) {
    if (count === null) refuse.nullArgument("take")
    return self.substring(0, count.min(self.length()))
  }

  /** All but the first `count` characters. */
  method drop(count) {
    if (count === null) refuse.nullArgument("drop")
    return self.substring(count.min(self.length()))
  }

  /** Another name for `take`. */
  method takeLeft(count) = self.take(count)

  /** The last `count` characters, or all of them if there are fewer. */
  method takeRight(count) = self.substring((self.length() - count.coerceToPositiveInteger()).max(0))

  /** The list of the pieces between separators. With `""`, the list of the characters. */
  method split(separator) native

  /** The list of the pieces between spaces. */
  method words() = self.split(" ")

  /** The receiver with every match of a JavaScript regular expression replaced. `$1` stands for the first group. */
  method replace(pattern, replacement) native

  /** The receiver without blank space at either end. */
  method trim() native

  /** The characters in the opposite order. */
  method reverse() native

  /** The receiver in capitals. */
  method toUpperCase() native

  /** The receiver in small letters. */
  method toLowerCase() native

  /** The receiver with a capital at the start of each word, and small letters elsewhere. */
  method capitalize() =
    self.words().map { word => word.take(1).toUpperCase() + word.drop(1).toLowerCase() }.join(" ")

  /** The receiver itself. */
  override method toString() = self

  /** The receiver between double quotes. */
  override method printString() = "\"" + self + "\""
}
