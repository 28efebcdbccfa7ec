/** Looks at the fields of its `target` from outside. */
class ObjectMirror {
  const target

  /** The object looked at. */
  method target() = target

  /** The value of the target's field of that name. */
  method resolve(name) = runtime.field(target, name)

  /** A mirror of the target's field of that name. */
  method instanceVariableFor(name) {
    if (!primitive.sameClass(name, "")) {
      primitive.fail(
        "`instanceVariableFor` needs a string",
        "`instanceVariableFor` necesita un string"
      )
    }
    return new InstanceVariableMirror(target = target, name = name)
  }

  /** A list with a mirror of each of the target's fields. */
  method instanceVariables() =
    runtime.fieldNames(target).map { name => self.instanceVariableFor(name) }
}

/** Looks at the field `name` of its `target`. */
class InstanceVariableMirror {
  const target
  const name

  /** The field's name. */
  method name() = name

  /** The field's value. */
  method value() = runtime.field(target, name)

  /** The field's value as text. */
  method valueToString() = self.value().printString()

  /** The name and the value: `"energia=100"`. */
  override method toString() = name + "=" + self.value()
}
