// Las piezas del tablero de Jack. Ninguna guarda datos del juego: se los piden a Jack
// cada vez que se dibujan, y por eso siempre están al día.
import albanil.*

object tintas {
  method blanca() = "FFF6E0FF"

  method gris() = "A9B8D0FF"

  method dorada() = "FFD23FFF"

  method roja() = "FFAB91FF"

  method verde() = "A5E887FF"
}

class Dibujo {
  const property position
  const property image
}

class Cartel {
  const property position
  const property textColor
  const redactar

  method text() = redactar.apply()
}

// El lote 0 muestra el primer edificio de Jack; el 1, el segundo; y así.
class Lote {
  const property position
  const numero

  method estaOcupado() = numero < jack.edificios().size()

  method image() = if (self.estaOcupado()) jack.edificios().get(numero).image() else "lote.png"
}

object cartelDeLaMeta {
  method position() = game.at(6, 8)

  method text() =
    if (jack.gano()) "¡GANÉ! Puntaje: " + jack.puntaje() + " días"
    else "Meta: juntar $" + jack.meta()

  method textColor() = if (jack.gano()) tintas.dorada() else tintas.blanca()
}
