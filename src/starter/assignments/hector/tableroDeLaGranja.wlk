// Paso 5.
import comercio.*
import granjero.*

object vistaDeLaGranja { }
