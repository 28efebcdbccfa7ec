// Pasos 1 a 4.
import corralon.*

object jack { }
