// Paso 5.
import albanil.*
import construcciones.*
import corralon.*

object vistaDeLaObra { }
