// Pasos 2, 3 y 4.
import comercio.*
import plantas.*

object hector { }
