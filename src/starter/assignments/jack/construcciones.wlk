// Pasos 2, 3 y 4.
import corralon.*

class Casa { }

class Condominio { }

class Granja { }

class Taller {
  const especialidad
}
