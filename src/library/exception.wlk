/** What `throw` throws and `catch` catches. It remembers the calls under way when it was made. */
class Exception {
  const message = null
  const cause = null

  /** What went wrong, or `null`. */
  method message() = message

  /** The exception that led to this one, or `null`. */
  method cause() = cause

  /** Whether `other` is of the same class and has an equal message. */
  override method ==(other) = primitive.sameClass(self, other) && self.message() == other.message()

  /** The calls that were under way, innermost first, as a list of `StackTraceElement`. */
  method getStackTrace() = self.getFullStackTrace()

  /** Another name for `getStackTrace`. */
  method getFullStackTrace() =
    runtime.callsOf(self).map { call => self.createStackTraceElement(call.get(0), call.get(1)) }

  /** One line of a stack trace. */
  method createStackTraceElement(contextDescription, location) =
    new StackTraceElement(contextDescription = contextDescription, location = location)

  /** What `printStackTrace` prints, as a string. */
  method getStackTraceAsString() {
    const printer = new StringPrinter()
    self.printStackTrace(printer)
    return printer.getBuffer()
  }

  /** Prints the class, the message, the calls and the causes on the console. */
  method printStackTrace() {
    self.printStackTrace(console)
  }

  /** Prints the stack trace on any object that understands `println`. */
  method printStackTrace(printer) {
    self.printStackTraceWithPrefix("", printer)
  }

  /** Prints the stack trace with `prefix` before its first line. */
  method printStackTraceWithPrefix(prefix, printer) {
    const detail = if (message === null) "" else ": " + message
    printer.println(prefix + self.className() + detail)
    inline.each(self.getStackTrace(), { call =>
      printer.println("\tat " + call.contextDescription() + " [" + call.location() + "]")
    })
    if (cause !== null) cause.printStackTraceWithPrefix("Caused by: ", printer)
  }
}

/** A broken rule of the program's own domain. `self.error(message)` throws one. */
class DomainException inherits Exception {
  const source = null

  /** The object that complained, or `null`. */
  method source() = source
}

/** Raised by the language itself: a division by zero, an index out of range, an argument of the wrong kind. */
class EvaluationError inherits Exception { }

/** An object received a message that it has no method for. */
class MessageNotUnderstoodException inherits Exception { }

/** A collection or a dictionary doesn't have what was asked of it. */
class ElementNotFoundException inherits Exception { }

/** Too many calls were under way at once, usually from a recursion that never ends. */
class StackOverflowException inherits Exception { }

/** One call in a stack trace. */
class StackTraceElement {
  const contextDescription
  const location

  /** The method that was running. */
  method contextDescription() = contextDescription

  /** Its file and line. */
  method location() = location
}
