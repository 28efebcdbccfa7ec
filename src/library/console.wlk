/** The program's text input and output. */
object console {
  /** Prints the object's `toString()` and a line break. */
  method println(anObject) {
    printing.line("" + anObject)
  }

  /** Waits for a line of input, and answers it as a string. */
  method readLine() native

  /** Waits for a line of input, and answers it as a whole number. */
  method readInt() native

  /** A line break. */
  method newline() = "\n"
}

/** Collects in a string the lines that would be printed. */
class StringPrinter {
  var buffer = ""

  /** Adds the object's `toString()` and a line break. */
  method println(anObject) {
    buffer = buffer + anObject + console.newline()
  }

  /** All that was printed. */
  method getBuffer() = buffer
}
