// Pasos 4 y 5.
import aves.*

object roque { }

object milena { }
